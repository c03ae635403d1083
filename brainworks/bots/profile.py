"""A particular bot: a skill, and any traits that are set otherwise."""

import functools
import re
from collections.abc import Mapping
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from brainworks.bots.skill import (
    AGENT_SKILL,
    LATE_FACULTIES,
    MAX_SKILL,
    MIN_SKILL,
    STYLES,
    reaction_ticks_at,
    traits_at,
)
from brainworks.bots.team.state import TEAM_TUNED
from brainworks.bots.traits import MAX_TIMED, Traits
from brainworks.bots.tuning import TUNED, write_tuning
from brainworks.core.clock import TICK_MS, delay_ms
from brainworks.core.errors import (
    InputError,
    check_bool,
    check_choice,
    check_float,
    check_int,
    unknown_name,
)
from brainworks.core.jit.records import Records, zeros
from brainworks.senses.percept import MAX_COURSE_LAG

PREFIX: Final = "bot:"
TRAIT_NAMES: Final = tuple(traits_at(MAX_SKILL))

# The values that a trait may be given. The others are on or off.
LIMITS: Final[dict[str, tuple[float, float]]] = {
    "reaction": (0.0, 2.0),
    "course_lag": (0.0, MAX_COURSE_LAG),
    "sight": (0.0, 2.0),
    "hearing": (0.0, 2.0),
    "memory": (0.0, 60.0),
    "aim_speed": (0.0, 1.0),
    "aim_accuracy": (0.0, 1.0),
    "dodge_delay": (0.0, 2.0),
    "respawn_wait": (0.0, 20.0),
    "timing": (0, MAX_TIMED),
    "trigger_delay": (0.0, 2.0),
    "fighting_distance": (0.0, 4096.0),
    "rail_bias": (0.0, 100.0),
}

_WORDS: Final = sorted((name.replace("_", "-") for name in (*TRAIT_NAMES, *STYLES)), key=len)
_CHANGE: Final = re.compile(rf"-(no-)?({'|'.join(reversed(_WORDS))})(?:=(-?[^-]*))?(?=-|$)")


class Profile(NamedTuple):
    """A bot: its skill, and the traits that differ from those of that skill, by name."""

    skill: float
    overrides: tuple[tuple[str, float], ...] = ()

    @property
    def name(self) -> str:
        """A name that `parse_bot` reads back as this bot."""
        words = [PREFIX + _spelled(self.skill)]
        for name, value in self.overrides:
            on_or_off = name if value else f"no-{name}"
            words.append(f"{name}={_spelled(value)}" if name in LIMITS else on_or_off)
        return "-".join(words).replace("_", "-")


# A skill, a name such as "bot:4-no-dodging", or a dict of skill, style and traits.
SkillLike: TypeAlias = float | str | Mapping[str, object] | Profile


def _spelled(number: float) -> str:
    return np.format_float_positional(number, trim="-")  # an exponent's minus would end the word


def parse_bot(spec: object) -> Profile:
    """Read a skill, a name such as `bot:4-no-blast-shots`, or a dict of skill, style and traits."""
    if isinstance(spec, Profile):
        return spec
    if isinstance(spec, str) and spec.strip().lower().startswith(PREFIX):
        return _from_name(spec.strip().lower().removeprefix(PREFIX).replace("_", "-"))
    if isinstance(spec, Mapping):
        traits = {
            check_choice("trait", k, ("skill", "style", *TRAIT_NAMES)): v for k, v in spec.items()
        }
        skill, style = _check_skill(traits.pop("skill", None)), traits.pop("style", None)
        return _profile(
            skill, (STYLES[check_choice("style", style, STYLES)] if style else {}) | traits
        )
    if isinstance(spec, str):
        raise InputError(
            f"Only a bot will do: a number from {MIN_SKILL} to {MAX_SKILL}, or {PREFIX}3, "
            f"not {spec!r}."
        )
    return Profile(_check_skill(spec))


@functools.lru_cache(maxsize=1024)
def traits_of(profile: Profile) -> Records:
    """Return a bot's traits as a read-only array of one record."""
    traits = zeros(Traits, 1)
    for name, value in (traits_at(profile.skill) | dict(profile.overrides)).items():
        (traits if name in traits.dtype.names else traits["senses"])[name] = value
    traits["senses"]["reaction_ticks"] = _reaction_ticks(profile)
    traits["agent_wrist"] = profile.skill > AGENT_SKILL
    traits["reads_enemies"] = any(traits[name] for name in LATE_FACULTIES)
    write_tuning(traits["tuning"], TUNED)
    write_tuning(traits["team_tuning"], TEAM_TUNED)
    traits.flags.writeable = False
    return traits


def _reaction_ticks(profile: Profile) -> float:
    own = dict(profile.overrides).get("reaction")
    return reaction_ticks_at(profile.skill) if own is None else delay_ms(own) / TICK_MS


def _check_skill(skill: object) -> float:
    return check_float("A skill", skill, MIN_SKILL, MAX_SKILL)


def _from_name(text: str) -> Profile:
    skill = text.split("-")[0]
    changes: dict[str, object] = {}
    position = len(skill)
    while position < len(text):
        found = _CHANGE.match(text, position)
        if not found:
            word = text[position + 1 :].removeprefix("no-").split("=")[0]
            raise unknown_name("trait or style", word, sorted(_WORDS))
        negated, word, value = found.groups()
        changes |= _change(word.replace("-", "_"), bool(negated), value)
        position = found.end()
    return _profile(_check_skill(_number(skill)), changes)


def _change(name: str, negated: bool, value: str | None) -> Mapping[str, object]:
    word = name.replace("_", "-")
    if name in LIMITS:
        if negated == (value is not None):
            raise InputError(f"Write {word}=VALUE, or no-{word} for zero.")
        return {name: 0 if value is None else _number(value)}
    if value is not None or (negated and name in STYLES):
        raise InputError(f"Write {word} by itself{'' if name in STYLES else f', or no-{word}'}.")
    return STYLES.get(name, {name: not negated})


def _number(text: str) -> object:
    """Return the number that a text spells, or else the text, for a check to name."""
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text


def _profile(skill: float, changes: Mapping[str, object]) -> Profile:
    return Profile(skill, tuple((name, _check(name, changes[name])) for name in sorted(changes)))


def _check(name: str, value: object) -> float:
    if name not in LIMITS:
        return check_bool(name, value)
    if name == "timing":
        return check_int(name, value, 0, MAX_TIMED)
    return check_float(name, value, *LIMITS[name])
