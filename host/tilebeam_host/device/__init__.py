"""The tools for a board on a serial port: flashing, deploying and running code there."""
