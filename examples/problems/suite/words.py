"""Students hand in this module."""


def count_words(text: str) -> int:
    return len(text.split())
