"""The screenshot and GIF keys. Each capture gets a new file, so none replaces another."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from tilebeam_host.desktop.pictures import GifRecorder, save_png
from tilebeam_host.errors import UserError
from tilebeam_host.mirror import Pixels


class Captures:
    """Writes NAME-001.png and so on. A failure is told, and does not stop the game."""

    def __init__(self, folder: Path, name: str, tell: Callable[[str], None]) -> None:
        self._folder = folder
        self._name = name
        self._tell = tell
        self._gif: GifRecorder | None = None

    @property
    def recording(self) -> bool:
        return self._gif is not None

    def screenshot(self, picture: Pixels) -> None:
        self._save(".png", lambda path: save_png(path, picture))

    def start_gif(self, picture: Pixels) -> None:
        self._gif = GifRecorder()
        self.add(picture, 0)

    def add(self, picture: Pixels, duration_ms: float) -> None:
        if self._gif:
            try:
                self._gif.add(picture, duration_ms)
            except UserError as error:
                self._gif = None
                self._tell(str(error))

    def finish_gif(self) -> None:
        if self._gif:
            self._save(".gif", self._gif.save)
            self._gif.close()
            self._gif = None

    def _save(self, suffix: str, write: Callable[[Path], None]) -> None:
        for number in count(1):
            path = self._folder / f"{self._name}-{number:03}{suffix}"
            try:
                # Making the file claims its name, even against a second window.
                path.touch(exist_ok=False)
                write(path)
                self._tell(f"Wrote {path}")
            except FileExistsError:
                continue
            except OSError as error:
                self._tell(f"{path}: cannot write it ({error.strerror}). Run from another folder.")
            except UserError as error:
                path.unlink(missing_ok=True)
                self._tell(str(error))
            return
