"""Writing PNG and GIF files."""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from tilebeam_host.errors import UserError
from tilebeam_host.files import write_whole
from tilebeam_host.mirror import Pixels

# GIF counts hundredths of a second, and viewers slow anything under two of them down to ten.
_SHORTEST_TICKS = 2
_LONGEST_TICKS = 0xFFFF


def save_png(path: Path, picture: Pixels | Image.Image) -> None:
    data = io.BytesIO()
    (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(data, "PNG")
    write_whole(path, data.getvalue())


class GifRecorder:
    """Encodes each picture as it comes, into a temporary file, so memory does not grow."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()
        self._written: Pixels | None = None
        self._waiting: Pixels | None = None  # its duration is known once another replaces it
        self._now_ms = 0.0
        self._written_ticks = 0

    @property
    def empty(self) -> bool:
        return self._waiting is None

    def add(self, picture: Pixels, duration_ms: float) -> None:
        if self._waiting is None or not np.array_equal(picture, self._waiting):
            if self._due_ticks() >= _SHORTEST_TICKS:
                self._flush()
            self._waiting = picture.copy()
        self._now_ms += duration_ms

    def save(self, path: Path) -> None:
        self._flush()
        self._write(b";")
        self._file.seek(0)
        write_whole(path, self._file)

    def close(self) -> None:
        self._file.close()

    def _due_ticks(self) -> int:
        # Rounding the total, not each duration, keeps a long recording at the right speed.
        return round(self._now_ms / 10) - self._written_ticks

    def _flush(self) -> None:
        picture = self._waiting
        assert picture is not None
        ticks = max(self._due_ticks(), _SHORTEST_TICKS)
        self._written_ticks += ticks
        while ticks:
            part = min(ticks, _LONGEST_TICKS)
            self._encode(picture, part)
            ticks -= part

    def _encode(self, picture: Pixels, ticks: int) -> None:
        left = top = 0
        if self._written is None:
            image = _indexed(picture)
            header, _ = GifImagePlugin.getheader(image.copy(), info={"loop": 0})
            self._write(b"".join(header))
        else:
            changed = picture != self._written
            top, bottom = _span(changed.reshape(len(changed), -1).any(axis=1))
            left, right = _span(changed.any(axis=0).any(axis=1))
            image = _indexed(picture[top:bottom, left:right])
        # Disposal 1 leaves each picture in place, so the next holds only what changed.
        parts = GifImagePlugin.getdata(
            image, (left, top), duration=ticks * 10, disposal=1, include_color_table=True
        )
        self._write(b"".join(parts))
        parts.clear()  # Pillow holds this list in a cycle, until the next garbage collection
        self._written = picture

    def _write(self, data: bytes) -> None:
        try:
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise UserError(
                f"{tempfile.gettempdir()}: cannot keep the recording here ({error.strerror}). "
                "Make room, or record fewer frames."
            ) from error


def _span(flags: np.ndarray | np.bool_) -> tuple[int, int]:
    """From the first flag set to past the last. A GIF's picture cannot be empty."""
    places = np.flatnonzero(flags)
    return (int(places[0]), int(places[-1]) + 1) if len(places) else (0, 1)


def _indexed(picture: Pixels) -> Image.Image:
    """Exact for up to 256 colours, which Pillow's own conversion does not promise."""
    image = Image.fromarray(picture)
    if image.getcolors(256) is None:
        return image.quantize(256)
    packed = np.asarray(image.convert("RGBA")).view("<u4")[..., 0]
    colors = np.unique(packed)
    indexed = Image.fromarray(np.searchsorted(colors, packed).astype(np.uint8))
    indexed.putpalette(colors.view(np.uint8).reshape(-1, 4)[:, :3].tobytes())
    return indexed
