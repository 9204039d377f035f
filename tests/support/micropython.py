"""Runs a snippet under real unix MicroPython."""

from tilebeam_host.runtime.snippet import run_snippet


def run_micropython(code, heap_kb=16384):
    """What `code` prints. The compiled core and firmware are importable, and viper is selected."""
    return run_snippet(code, heap_kb=heap_kb)
