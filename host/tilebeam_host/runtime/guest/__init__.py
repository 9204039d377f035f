"""The code that runs beside a game. It keeps to MicroPython, and a step allocates nothing."""
