"""Drawing by hand, and putting it on the screen without a scene."""
