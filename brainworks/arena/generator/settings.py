"""What a name such as `random:7:size=3:difficulty=0.8` asks for."""

import re
from dataclasses import dataclass
from typing import Final

from brainworks.core.errors import InputError, check_choice, check_int

PREFIX: Final = "random"
FLAGS: Final = "flags"  # the one setting that has no value
EXAMPLE: Final = "random:7:size=3:difficulty=0.8"
TEST_SEEDS: Final = range(1_000_000, 2_000_000)  # for judging agents, never for training them
MAX_SEED: Final = 2**32 - 1
MAX_SIZE: Final = 5
DEFAULT_SIZE: Final = 2
DEFAULT_DIFFICULTY: Final = 50  # %
MAX_WATER: Final = 256  # u


@dataclass(frozen=True)
class GeneratorSettings:
    seed: int
    size: int = DEFAULT_SIZE
    difficulty_percent: int = DEFAULT_DIFFICULTY
    flags: bool = False
    water: int = 0  # u deep over the lowest floor

    def __post_init__(self) -> None:
        check_int("the seed", self.seed, 0, MAX_SEED)
        check_int("size", self.size, 1, MAX_SIZE)
        check_int("difficulty_percent", self.difficulty_percent, 0, 100)
        check_int("water", self.water, 0, MAX_WATER)

    @property
    def name(self) -> str:
        """The one spelling of these settings, which leaves out defaults."""
        name = f"{PREFIX}:{self.seed}"
        if self.size != DEFAULT_SIZE:
            name += f":size={self.size}"
        if self.difficulty_percent != DEFAULT_DIFFICULTY:
            units, hundredths = divmod(self.difficulty_percent, 100)
            name += f":difficulty={units}" + f".{hundredths:02}".rstrip("0").rstrip(".")
        if self.water:
            name += f":water={self.water}"
        return name + f":{FLAGS}" * self.flags

    def graded(self, easiest: int, hardest: int) -> int:
        """Return a quantity that runs from one value to another as the difficulty rises."""
        return easiest + (hardest - easiest) * self.difficulty_percent // 100


def is_generated(name: str) -> bool:
    """Tell whether a name is meant for the generator, even if it has a mistake in it."""
    name = name.lower()
    return name.partition(":")[0].strip() == PREFIX and not name.endswith(".toml")


def parse_name(name: str) -> GeneratorSettings:
    try:
        return _parse([part.strip() for part in name.lower().split(":")])
    except InputError as error:
        raise InputError(f"Arena {name!r}: {error}") from None


def _parse(parts: list[str]) -> GeneratorSettings:
    if len(parts) < 2 or parts[0] != PREFIX:
        raise InputError(f"a generated arena needs a seed, as in random:7 or {EXAMPLE}.")
    given: dict[str, str] = {}
    for part in parts[2:]:
        key, equals, value = part.partition("=")
        if not equals and key != FLAGS:
            raise InputError(f"write each setting as name=value, as in {EXAMPLE}.")
        key = check_choice("setting", key, ("size", "difficulty", "water", FLAGS))
        if equals and key == FLAGS:
            raise InputError(f"write {FLAGS} by itself, as in random:7:{FLAGS}.")
        if key in given:
            raise InputError(f"{key} is given twice.")
        given[key] = value.strip()
    return GeneratorSettings(
        _whole("the seed", parts[1], 0, MAX_SEED),
        _whole("size", given["size"], 1, MAX_SIZE) if "size" in given else DEFAULT_SIZE,
        _percent(given["difficulty"]) if "difficulty" in given else DEFAULT_DIFFICULTY,
        FLAGS in given,
        _whole("water", given.get("water", "0"), 0, MAX_WATER),
    )


def _whole(what: str, text: str, low: int, high: int) -> int:
    return check_int(what, int(text) if re.fullmatch(r"[0-9]{1,20}", text) else text, low, high)


def _percent(text: str) -> int:
    """Read the digits themselves, so that no rounding decides which arena is meant."""
    if match := re.fullmatch(r"(?=\.?[0-9])([01]?)(?:\.([0-9]{0,2})0*)?", text):
        percent = int(match[1] + (match[2] or "").ljust(2, "0"))
        if percent <= 100:
            return percent
    raise InputError(f"difficulty must be a number from 0 to 1 in steps of 0.01, not {text!r}.")
