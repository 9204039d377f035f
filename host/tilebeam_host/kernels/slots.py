"""Fills a slot of a cache. It touches few words, so it is the core's."""

from tilebeam.kernels import slots as plain

load_part = plain.load_part
