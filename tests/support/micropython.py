"""Runs a snippet under real unix MicroPython."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from tilebeam_host.runtime.compiler import compiled_engine
from tilebeam_host.runtime.micropython import PC_ARCH, find_micropython


def run_micropython(code, heap_kb=None):
    """What `code` prints. The compiled core and firmware are importable, and viper is selected."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "snippet.py")
        script.write_text(code, "utf-8")
        start = f"import builtins, tilebeam_esp32; builtins.execfile({str(script)!r})"
        result = subprocess.run(
            [find_micropython(), "-X", f"heapsize={heap_kb or 16384}K", "-c", start],
            env={**os.environ, "MICROPYPATH": f".frozen:{compiled_engine(PC_ARCH)}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )
    if result.returncode:
        pytest.fail(f"MicroPython exited with {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout
