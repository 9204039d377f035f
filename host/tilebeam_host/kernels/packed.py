"""Keeps pieces as they are stored. It copies each in one slice, so it is the core's."""

from tilebeam.kernels import packed as plain

read_cached = plain.read_cached
