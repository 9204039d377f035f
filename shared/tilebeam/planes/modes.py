"""How a plane is combined with what is on the screen."""

RPLC = 0  # replaces it
OR = 1
XOR = 2
AND = 3
BLIT = 4  # keeps what a 32-bit mask lets through, then ORs
# These three need grey planes.
TRANW = 5  # white is transparent
TRANB = 6  # black is transparent
MASK = 7  # ANDs the light plane into both

NAMES = ("RPLC", "OR", "XOR", "AND", "BLIT", "TRANW", "TRANB", "MASK")
