"""The speaker: a square wave, as a PWM pin makes."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

RATE_HZ = 44100
# A square wave at full scale is painfully loud.
_PEAK = 5000


@lru_cache(maxsize=128)
def square_wave(freq_hz: int) -> NDArray[np.int16]:
    """About a quarter of a second, in whole cycles, so that it loops without a click."""
    cycles = max(freq_hz // 4, 1)
    length = round(cycles * RATE_HZ / freq_hz)
    low = np.arange(length) * 2 * cycles // length % 2
    return np.where(low, -_PEAK, _PEAK).astype(np.int16)


@contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA writes a screenful of complaints straight to descriptor 2."""
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Buzzer:
    """Opens the sound device at the first tone. Without one the game is silent, and says so."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._channel: pygame.mixer.Channel | None = None
        self._tried = False
        self._freq_hz = 0

    def play(self, freq_hz: int, volume: float) -> None:
        """Hold this tone until the next call. 0 Hz is silence."""
        if not volume or freq_hz * 2 > RATE_HZ:
            freq_hz = 0
        if freq_hz and not self._tried:
            self._open()
        if self._channel is None:
            return
        if freq_hz != self._freq_hz:
            self._freq_hz = freq_hz
            if freq_hz:
                self._channel.play(pygame.mixer.Sound(square_wave(freq_hz).data), loops=-1)
            else:
                self._channel.stop()
        self._channel.set_volume(volume)

    def stop(self) -> None:
        self.play(0, 0)

    def _open(self) -> None:
        self._tried = True
        try:
            with _hushed():
                pygame.mixer.init(RATE_HZ, size=-16, channels=1, buffer=512, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except (pygame.error, NotImplementedError) as error:
            self._say(f"The game's sound is off: there is no sound device ({error}).")
