"""Drawing into graphics, and putting them on the screen without a scene."""
