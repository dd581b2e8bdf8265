"""Exits with 0 if stdin is a valid input, and otherwise says why not."""

import re
import sys


def read_numbers(count: int, low: int, high: int) -> list[int]:
    """Reads a line of plainly written numbers with one space between them."""
    line = sys.stdin.buffer.readline()
    words = line.removesuffix(b"\n").split(b" ")
    if not line.endswith(b"\n") or len(words) != count:
        sys.exit(f"expected a line of {count} numbers")
    for word in words:
        if not re.fullmatch(rb"0|-?[1-9][0-9]*", word) or not low <= int(word) <= high:
            sys.exit(f"expected a number from {low} to {high}, found {word!r}")
    return [int(word) for word in words]


[n] = read_numbers(1, 1, 100)
read_numbers(n, -1000, 1000)
if sys.stdin.buffer.read():
    sys.exit("expected the end of the input")
