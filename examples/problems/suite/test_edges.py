import unittest

from words import count_words


class Edges(unittest.TestCase):
    def test_nothing(self) -> None:
        self.assertEqual(count_words(""), 0)

    def test_many_spaces(self) -> None:
        self.assertEqual(count_words(" blue   fish "), 2)
