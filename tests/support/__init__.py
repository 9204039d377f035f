"""Helpers that several test folders share."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = ROOT.parent / "shared"

needs_reference = pytest.mark.skipif(
    not (REFERENCE / "maps").is_dir(),
    reason="needs the third-party maps and vectors in ../shared, which is not part of the project",
)
