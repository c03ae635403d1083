"""The `senses` option: how an agent's senses and wrist differ from those of skill 5."""

from typing import Final

from brainworks.bots.profile import LIMITS
from brainworks.bots.skill import AGENT_SKILL, MIN_SKILL
from brainworks.core.clock import DT, TICK_MS, delay_ms
from brainworks.core.errors import check_choice, check_float, check_mapping
from brainworks.engine.controller import MAX_LATENCY, AgentSeat

TRAITS: Final = (
    "reaction",
    "course_lag",
    "sight",
    "hearing",
    "memory",
    "aim_speed",
    "aim_accuracy",
)
SENSE_LIMITS: Final[dict[str, tuple[float, float]]] = {
    "skill": (MIN_SKILL, AGENT_SKILL),
    **{name: LIMITS[name] for name in TRAITS},
    "latency": (0.0, MAX_LATENCY * DT),
}

Senses = tuple[tuple[str, float], ...]


def parse_senses(given: object) -> Senses:
    senses = {}
    for key, value in check_mapping("senses", given).items():
        name = check_choice("key of senses", key, SENSE_LIMITS)
        senses[name] = check_float(f"The {name} of senses", value, *SENSE_LIMITS[name])
    return tuple(sorted(senses.items()))


def seat_with(senses: Senses, usual_skill: float) -> AgentSeat:
    traits = dict(senses)
    skill, latency = traits.pop("skill", usual_skill), delay_ms(traits.pop("latency", 0.0))
    return AgentSeat(skill, tuple(traits.items()), latency // TICK_MS)
