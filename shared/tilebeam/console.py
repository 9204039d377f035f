"""What a game is handed: a screen, inputs, outputs, assets and the frame loop."""

import sys

from tilebeam.checks import checked_int
from tilebeam.graphics.palette import Palette
from tilebeam.io.clock import TICKS_MASK, Clock
from tilebeam.io.events import (
    CLOSING,
    GAME_RESUMES,
    LOAD_BEGINS,
    LOAD_ENDED,
    OPENED,
    SHOW_BEGINS,
    SHOW_ENDED,
    STEP_BEGINS,
    STEP_ENDED,
)
from tilebeam.io.keys import Keys
from tilebeam.io.lights import Backlight, Led
from tilebeam.io.speaker import Speaker
from tilebeam.io.touch import Touch
from tilebeam.linking import needs, rare
from tilebeam.packing import begin_packing, end_packing
from tilebeam.render.renderer import Renderer
from tilebeam.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from tilebeam.assets.store import Assets
    from tilebeam.io.display import Display
    from tilebeam.io.keys import Input

# Pictures skipped in a row before the game itself has to slow down.
MAX_SKIPS = 3
# A scene is kept through a load only if this much is free afterwards.
_WORKING_BYTES = 12288


class Quit(BaseException):
    """Ends a game from outside. It is no Exception, so that a game does not catch it by chance."""


class Frames:
    """The steps of one frame loop, numbered from 0, for `for` or `async for`."""

    def __init__(self, console: "Console", fps: int) -> None:
        self._console = console
        self._fps = checked_int("fps", fps, 1, 1000)
        self._steps = console._steps(fps, False)

    def __iter__(self) -> "Iterator[int]":
        return self._steps

    def __next__(self) -> int:
        return next(self._steps)

    def __aiter__(self) -> "Any":
        if needs("asyncio"):
            from tilebeam.io.tasks import SharedFrames

            return SharedFrames(self._console._steps(self._fps, True))
        return None


class Console:
    """Any part that is left out is a quiet stand-in, so that one game runs everywhere."""

    # A game that publishes sets this: to recolour what lies under a publication takes its scene.
    keeps_scene = False

    # Called with the console and each of io/events.py. Set on the class, it hears of every console.
    observer: "Any" = None
    call_room: "list[object]" = []  # see packing.py; it is empty except while loading
    _watched_loop: object = None

    def __init__(
        self,
        display: "Display",
        inputs: "Sequence[Input]" = (),
        touch: "Touch | None" = None,
        backlight: "Backlight | None" = None,
        leds: "Sequence[Led]" = (),
        speaker: "Speaker | None" = None,
        clock: "Clock | None" = None,
        assets: "Assets | None" = None,
        save_dir: "str | None" = None,
    ) -> None:
        self.display = display
        self.width = display.width
        self.height = display.height
        self.palette = Palette()
        self.renderer = Renderer(display, self.palette)
        self.inputs = tuple(inputs)
        self.keys = Keys()
        self.touch = touch or Touch()
        self.backlight = backlight or Backlight()
        self.leds = tuple(leds)
        self.led = self.leds[0] if self.leds else Led()
        self.speaker = speaker or Speaker()
        self.clock = clock or Clock()
        self.assets = assets
        self.save_dir = save_dir
        self.loading: str | None = None
        self.services: list[Callable[[], None]] = []
        self.observer = Console.observer
        self.after_step: Callable[[], None] | None = None
        self.max_skips = MAX_SKIPS
        self.fps = 30
        self.step = 0
        # It never wraps, so that no comparison goes wrong. After 12 days it allocates a little.
        self.time_ms = 0
        self._spare_ms = 0  # in 1/fps of a millisecond
        self._lit = False
        self._is_fresh = True  # no picture has been made since the start or a load
        self._started = False
        self._ended_us = 0  # the tick at which the last step ended
        self._late_us = 0  # how long after the next step was due that was
        self._behind = False
        self._skips = 0
        self._scene: Scene | None = None
        if assets is not None:
            assets.attach(self.palette, self.width, self.height)
        self.clock.call_before_sleeps(self.finish_picture)
        self.tell(OPENED)

    def run(self, main: "Callable[[Console], Any]") -> None:
        """Call a game's `main`, which may be `async`."""
        outcome = main(self)
        if needs("asyncio") and hasattr(outcome, "send"):
            from tilebeam.io.tasks import run

            run(outcome)

    def load(self, name: str) -> "Any":
        """Read an asset: a level, a graphic or a font. It is freed when the game lets go of it."""
        if self.assets is None:
            raise ValueError("cannot load %r: this console was made without assets" % name)
        if self.keeps_scene and self._scene is not None:
            self.finish_picture()
            try:
                return self._load_beside_scene(self.assets, name)
            except MemoryError:
                pass
        # The last level must not stay alive, through us, while the next one is read.
        self.forget_scene()
        return self._read(self.assets, name)

    def _read(self, assets: "Assets", name: str) -> "Any":
        begin_packing(self.call_room)
        self._is_fresh = True
        self.loading = name
        self.tell(LOAD_BEGINS)
        try:
            return assets.load(name)
        finally:
            self.tell(LOAD_ENDED)

    def tell(self, event: int) -> None:
        if self.observer:
            self.observer(self, event)

    def _load_beside_scene(self, assets: "Assets", name: str) -> "Any":
        asset = self._read(assets, name)
        bytearray(_WORKING_BYTES)
        return asset

    @rare
    def set_screen(self, width: int, height: int) -> None:
        """Give the game a screen of this size, enlarged by a whole number and centred."""
        import gc

        from tilebeam.io.small_screen import SmallScreen

        self.forget_scene()
        screen = SmallScreen(self.display, width, height)
        # The larger buffers go before the smaller ones come.
        self.renderer = None  # type: ignore[assignment]  # on MicroPython `del` would not free it
        gc.collect()
        self.renderer = Renderer(screen, self.palette)
        screen.follow_with(self.touch, self.width, self.height)
        self.width = width
        self.height = height
        if self.assets is not None:
            self.assets.screen_size = width, height

    def forget_scene(self) -> None:
        """Let go of the scene that was shown last. Its picture stays on the screen."""
        self.finish_picture()
        self._scene = None
        self.renderer.forget()

    def frames(self, fps: int = 30) -> Frames:
        """Yield 0, 1, 2... `fps` times a second, with fresh keys each time."""
        if needs("asyncio") and "asyncio" in sys.modules:
            from tilebeam.io.tasks import watch_for_pauses

            watch_for_pauses(self)
        return Frames(self, fps)

    def _steps(self, fps: int, shares_time: bool) -> "Iterator[int]":
        """With `shares_time`, the microseconds to spare come before each step's number."""
        # In one piece, as a board takes as long for a call as for ten of these lines.
        self.finish_picture()
        keys = self.keys
        count = 0
        while True:
            first = not self._started
            if first:
                self._started = True
                self.fps = fps
            elif self.after_step:
                self.after_step()
            observer = self.observer
            if observer:
                observer(self, STEP_ENDED)

            clock = self.clock
            now_us = clock.ticks_us() & TICKS_MASK
            if first:
                if shares_time:
                    yield 0
            else:
                step_us = 1_000_000 // self.fps
                late_us = ((now_us - self._ended_us) & TICKS_MASK) - step_us + self._late_us
                if late_us < -step_us:
                    late_us = -step_us  # the clock did not pass the last wait
                elif late_us > MAX_SKIPS * step_us:
                    # A pause, such as loading a level, is not made up for by a burst of steps.
                    late_us = MAX_SKIPS * step_us
                spare_us = -late_us
                if shares_time:
                    yield spare_us
                    spare_us -= (clock.ticks_us() - now_us) & TICKS_MASK
                if spare_us > 0:
                    clock.sleep_us(spare_us)
                self._late_us = late_us
                self._behind = late_us >= step_us
                self.step += 1
                spare_ms = self._spare_ms + 1000
                self.time_ms += spare_ms // self.fps
                self._spare_ms = spare_ms % self.fps
                self.fps = fps
            self._ended_us = now_us
            if observer:
                observer(self, STEP_BEGINS)

            self.display.bytes_sent = self.display.transfers = 0
            now_ms = clock.ticks_ms()
            held = self.touch.read(now_ms)
            for device in self.inputs:
                held |= device.read(now_ms)
            if held or keys._held or keys._before or keys._spent:
                keys.update(held)
            if self.backlight.fading:
                self.backlight.update(now_ms)
            for service in self.services:
                service()
            skips = self._skips
            if observer:
                observer(self, GAME_RESUMES)
            yield count
            count += 1
            if skips and skips == self._skips:
                self.finish_picture()

    def show(self, scene: Scene) -> None:
        """Put the scene on the screen. When the game is behind, a few pictures are skipped."""
        if not isinstance(scene, Scene):
            raise ValueError("show takes a Scene, not %r; wrap it: Scene(item)" % (scene,))
        if self.observer:
            self.observer(self, SHOW_BEGINS)
        scene.camera.advance(self.width, self.height)
        for layer in scene.layers:
            if layer._animates:
                layer.advance(self.time_ms)
        if self._behind and scene is self._scene and self._skips < self.max_skips:
            self._skips += 1
        else:
            self._scene = scene
            self._draw(scene)
        self._behind = False
        if self.observer:
            self.observer(self, SHOW_ENDED)

    def finish_picture(self) -> None:
        """Draw the last picture now, if it was skipped."""
        if self._skips and self._scene is not None:
            self._draw(self._scene)

    def _draw(self, scene: Scene) -> None:
        self._skips = 0
        camera = scene.camera
        viewpoint = self.renderer.viewpoint
        viewpoint.x = camera.x + camera.shake_x
        viewpoint.y = camera.y + camera.shake_y
        if needs("a packed cache"):
            self._show_or_free_cache(scene)
        else:
            self.renderer.show(scene)
        is_lost = self.display.end_frame()
        if is_lost or self._is_fresh:
            self.after_picture(is_lost)

    def _show_or_free_cache(self, scene: Scene) -> None:
        """A scene's first picture makes its buffers, when the heap is at its fullest."""
        try:
            self.renderer.show(scene)
            return
        except MemoryError:
            if not (self.assets and self.assets.packed_cache):
                raise
            self.assets.packed_cache.give_way()
        self._is_fresh = True
        self.renderer.show(scene)

    def after_picture(self, is_lost: "bool | None") -> None:
        """Given what the display's `end_frame` said. The first picture starts the backlight."""
        self._is_fresh = False
        if is_lost:
            self.invalidate()
        if not self._lit:
            self._lit = True
            self.backlight.start()
        if self.call_room:
            end_packing(self.call_room)
        if needs("a packed cache") and self.assets and self.assets.packed_cache:
            self.assets.packed_cache.come_back()

    def invalidate(self) -> None:
        """Redraw the whole screen in the next picture."""
        self.renderer.invalidate()

    def close(self) -> None:
        """Silence the speaker and release the hardware."""
        try:
            self.finish_picture()
            if self.observer:
                self.observer(self, CLOSING)
        finally:
            self.clock.call_before_sleeps(None)
            for part in (self.speaker, self.touch, self.backlight) + self.leds + self.inputs:
                part.close()
            self.display.close()
