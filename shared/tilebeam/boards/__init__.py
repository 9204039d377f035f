"""What a board file may say, checked by the same code on the desktop and on a board."""
