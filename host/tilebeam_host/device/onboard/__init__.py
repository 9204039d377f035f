"""MicroPython programs that the host sends to a board as text."""
