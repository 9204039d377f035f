"""Screens that exist only on the desktop."""
