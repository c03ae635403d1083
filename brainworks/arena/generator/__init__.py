"""Arenas made from a seed: `random:SEED`. `docs/generator.md` describes them for users.

A name means the same arena in every release, so nothing here may change what is drawn, or in what
order. All arithmetic is on integers, and no result depends on the order of a set.

Attributes:
    TEST_SEEDS: The seeds that are held out for rating agents. Do not train on them.

Example:
    >>> 7 in TEST_SEEDS, 1_000_000 in TEST_SEEDS
    (False, True)
"""

from brainworks.arena.generator.assemble import generate
from brainworks.arena.generator.settings import (
    TEST_SEEDS,
    GeneratorSettings,
    is_generated,
    parse_name,
)

__all__ = ["TEST_SEEDS", "GeneratorSettings", "generate", "is_generated", "parse_name"]
