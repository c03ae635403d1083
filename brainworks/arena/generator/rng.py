"""Draws that are the same on every platform, and with every version of Python and NumPy."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from brainworks.core.rng import mix

T = TypeVar("T")


class HashRng:
    def __init__(self, *keys: int) -> None:
        self._key = self._draws = 0
        for key in keys:
            self._key = mix(self._key, key)

    def roll(self, low: int, high: int) -> int:
        """Return a number from low to high, both included."""
        self._draws += 1
        return low + mix(self._key, self._draws) % (high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.roll(0, 99) < percent

    def choice(self, options: Sequence[T]) -> T:
        return options[self.roll(0, len(options) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.roll(0, len(left) - 1)) for _ in range(len(left))]
