"""The pygame-ce window. Only a run that is not headless imports this."""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "tilebeam")
if sys.platform == "linux" and not (os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")):
    # Only a bare console is left to try, and Wayland would print a complaint of its own.
    os.environ.setdefault("SDL_VIDEODRIVER", "kmsdrm")
