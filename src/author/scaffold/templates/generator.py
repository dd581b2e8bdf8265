"""`generator SEED SIZE` prints a valid input of SIZE numbers, the same on every machine."""

import sys

state, size = map(int, sys.argv[1:])


def between(low: int, high: int) -> int:
    """Not `random`, whose numbers may change from one Python to the next."""
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    return low + (state >> 33) % (high - low + 1)


print(size)
print(*(between(-1000, 1000) for _ in range(size)))
