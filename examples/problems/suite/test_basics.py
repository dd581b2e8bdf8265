import unittest

from words import count_words


class Basics(unittest.TestCase):
    def test_one_word(self) -> None:
        self.assertEqual(count_words("fish"), 1)

    def test_three_words(self) -> None:
        self.assertEqual(count_words("one red fish"), 3)
