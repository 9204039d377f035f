"""Runs a game under CPython or unix MicroPython, on a simulated display or the virtual board."""
