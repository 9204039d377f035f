"""The words that a colour panel's driver shares with its kernels, and the form of its queue.

The queue is a ring of transfers. Each is a word, `length << 1 | DC`, and then its bytes, padded to
whole words. A word of 0 says that the next transfer is at the ring's start.
"""

QUEUED = 0  # transfers, with the one on the wire. The renderer reads this as `backlog`.
LEFT = 1  # of the screen, in the controller's memory
TOP = 2
WIDTH = 3  # of the screen, before it is enlarged
HEIGHT = 4
SCALE = 5
SHIFT_X = 6  # how far scrolling has moved the screen's origin; one of the two stays 0
SHIFT_Y = 7
# The controller's window once the queue is sent, and the line at which pixels would then go on.
COLUMNS = 8  # x << 12 | width
FIRST_LINE = 9
NEXT_LINE = 10
IS_SELECTED = 11
MOST_PIXELS = 12  # in one transfer, unless one enlarged line has more
RING_BYTES = 13  # 0 where each window is sent before the next is packed
HEAD = 14  # where the next transfer is put
TAIL = 15  # the oldest transfer
NEEDS_BOTH_SPANS = 16
WORDS = 17

# DMA has these as well.
FLYING_BYTES = 17  # what the transfer on the wire takes of the ring
SPI_WORD = 18  # the address of the bus's registers, in words
DC_WORD = 19  # that of the register which sets DC; the next one clears it
DC_MASK = 20
PATIENCE = 21  # looks at a busy bus before it is given up
DESCRIPTOR_BYTES = 22  # the most that the first descriptor takes
DESCRIPTORS = 23
DMA_WORDS = 29

UNKNOWN = 1 << 29

# How long a sender stays with the queue.
POLL = 0  # while it need not wait for pixels
FREE_ONE = 1  # until one transfer of pixels is out
START_ALL = 2
FINISH = 3

# `SPI.write` takes no length and a slice allocates, so every view is made once. Pixels are packed
# to straddle the pivot: up to 62 end there, and the whole 64s start there.
PIVOT = 168

FASTEST_FOR_A_BAND_HZ = 40_000_000  # on a faster bus, DMA's ring holds two bands
