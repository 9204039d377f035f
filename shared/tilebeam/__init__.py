"""Tilebeam: a tile and sprite engine. This core runs on MicroPython and on CPython."""
