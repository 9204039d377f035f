"""From layers to a display, a band at a time."""
