"""Playing a game on the desktop: in a window or headless, with scripted keys and recordings."""
