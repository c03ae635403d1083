"""The text that lists a map's entities, read as leniently as the game reads it."""

import re
from collections.abc import Iterator
from typing import Final

from brainworks.arena.bsp.lumps import LIMIT, damaged
from brainworks.arena.modes import FREE_FOR_ALL
from brainworks.core.angles import Angles, direction_of
from brainworks.core.vec import UP, Vec3, clamp, scale

MAX_ENTITIES: Final = 8192
UPWARDS, DOWNWARDS = -1.0, -2.0  # as an angle
# By mode: its word in `gametype`, and its name and number in Quake Live's `not_gametype`.
GAME_TYPES: Final = (("ffa", {"ffa", "0"}), ("team", {"tdm", "3"}), ("ctf", {"ctf", "5"}))

_TOKEN: Final = re.compile(r'"([^"]*)"|//[^\n]*|([{}]|[^\s"{}]+|")')
_NUMBER: Final = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?", re.ASCII)


def _number(text: str) -> float:
    found = _NUMBER.match(text)
    return clamp(float(found[0]), -LIMIT, LIMIT) if found else 0.0


class Entity:
    """Keys and names ignore letter case. A number that is missing or zero takes its default."""

    def __init__(self, keys: dict[str, str]) -> None:
        self.keys = keys
        self.kind, self.name = self.text("classname"), self.text("targetname")
        self.target, self.team = self.text("target"), self.text("team") or None
        self.origin = self.vector("origin")

    def text(self, key: str) -> str:
        return self.keys.get(key, "").lower()

    def number(self, key: str, default: float = 0.0) -> float:
        return _number(self.text(key)) or default

    def given(self, key: str, default: float) -> float:
        """For the keys whose zero means zero."""
        return _number(self.keys[key]) if key in self.keys else default

    def vector(self, key: str) -> Vec3:
        return Vec3(*map(_number, [*self.text(key).split(), "", "", ""][:3]))

    def has_flag(self, bit: int) -> bool:
        return int(self.number("spawnflags")) & bit != 0

    @property
    def angles(self) -> Angles:
        if "angles" in self.keys:
            return Angles(*self.vector("angles")[:2])
        return Angles(0.0, self.number("angle"))

    @property
    def direction(self) -> Vec3:
        if self.angles in (Angles(0.0, UPWARDS), Angles(0.0, DOWNWARDS)):
            return scale(UP, 1.0 if self.angles.yaw == UPWARDS else -1.0)
        return Vec3(*(round(part, 9) for part in direction_of(self.angles)))

    def is_in(self, mode: int) -> bool:
        """Tell whether the entity exists in a game mode."""
        word, others = GAME_TYPES[mode]
        barred = self.number("notfree" if mode == FREE_FOR_ALL else "notteam")
        named = re.split(r"[\s,]+", self.text("not_gametype"))
        if barred or self.number("notq3a") or word in self.text("!gametype") or others & {*named}:
            return False
        return "gametype" not in self.keys or word in self.text("gametype")


def read_entities(text: str) -> list[Entity]:
    """Return those of every game type, the world first."""
    entities = [Entity(keys) for keys in _blocks(text)]
    if not entities or entities[0].kind != "worldspawn":
        raise damaged("its first entity is not the world")
    if len(entities) > MAX_ENTITIES:
        raise damaged(f"it has more than the limit of {MAX_ENTITIES} entities")
    return entities


def _blocks(text: str) -> Iterator[dict[str, str]]:
    words: list[str] | None = None
    for token in _TOKEN.finditer(text):
        quoted, bare = token.groups()
        if quoted is None and bare is None:
            continue
        if bare == "{" and words is None:
            words = []
        elif bare == "}" and words is not None and len(words) % 2 == 0:
            yield {
                key.lower(): value for key, value in zip(words[-2::-2], words[::-2], strict=True)
            }
            words = None
        elif words is not None and bare not in ("{", "}", '"'):
            words.append(bare or quoted)
        else:
            line = text.count("\n", 0, token.start()) + 1
            raise damaged(f"line {line} of its entities has a stray {token[0][:20]!r}")
    if words is not None:
        raise damaged("its entities are cut off")
