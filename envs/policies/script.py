"""Agents that are written by hand: a class that turns a percept into an action."""

import math
from abc import ABC, abstractmethod
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Final, NamedTuple

import numpy as np

from brainworks.arena.kinds import WEAPON_NAMES
from brainworks.core.errors import USER_CODE_ERRORS, InputError, check_choice
from brainworks.engine.controller import PITCH, YAW
from brainworks.envs.policies.script_percept import Percept, PerceptBatch
from brainworks.envs.spaces.actions import ACTION_KINDS, MAX_PITCH, MAX_YAW
from brainworks.sim.command import KEEP_WEAPON

if TYPE_CHECKING:
    from brainworks.envs.policies.base import PolicyContext

KIND_OF_ACTIONS: Final = "continuous"  # which can say all that an Action can


class Action(NamedTuple):
    forward: float = 0.0  # -1 to 1
    right: float = 0.0
    yaw: float = 0.0  # degrees to the left of the present view
    pitch: float = 0.0  # and down
    fire: bool = False
    jump: bool = False
    crouch: bool = False
    use: bool = False
    weapon: str | None = None  # to switch to


class Script(ABC):
    """One is made, with no arguments, for each match. It may remember whatever it likes."""

    ticks_per_step: ClassVar[int] = 2
    random: Random  # seeded for the match, before `__init__` runs

    @abstractmethod
    def act(self, percept: Percept) -> Action:
        """Say what to do until the next step."""


class ScriptPolicy:
    """The policy that runs a script in each world."""

    def __init__(self, kind: type[Script], seed: int) -> None:
        self._kind = kind
        self._scripts: dict[int, Script] = {}

    def __call__(self, context: "PolicyContext") -> Any:
        seen, controls = PerceptBatch(context.engine, context.seat, context.worlds), []
        for row, (world, fresh) in enumerate(
            zip(context.worlds.tolist(), context.fresh, strict=True)
        ):
            try:
                if fresh or world not in self._scripts:
                    self._scripts[world] = self._made(int(seen.percepts["key"][row]))
                controls.append(_controls_of(self._scripts[world].act(Percept(seen, row))))
            except USER_CODE_ERRORS as error:  # it is the user's code
                context.forfeit(world, error)
                controls.append(_controls_of(Action()))
        wanted = np.array(controls)
        wanted[:, [YAW, PITCH]] = wanted[:, [YAW, PITCH]].clip(
            (-MAX_YAW, -MAX_PITCH), (MAX_YAW, MAX_PITCH)
        )
        return ACTION_KINDS[KIND_OF_ACTIONS].encode(wanted)

    def _made(self, key: int) -> Script:
        script = self._kind.__new__(self._kind)
        script.random = Random(key)
        script.__init__()  # type: ignore[misc]
        return script


def _controls_of(action: object) -> tuple[float, ...]:
    if not isinstance(action, Action):
        raise InputError(f"act must return an Action, not {action!r:.80}.")
    forward, right, yaw, pitch, fire, jump, crouch, use, weapon = action
    if any(isinstance(part, str) for part in action[:-1]):
        raise InputError(f"Only an action's weapon may be text: {action}")
    if not math.isfinite(forward + right + yaw + pitch):
        raise InputError(f"An action holds NaN or infinity: {action}")
    number = KEEP_WEAPON
    if weapon is not None:
        number = WEAPON_NAMES.index(check_choice("weapon", weapon, WEAPON_NAMES))
    keys = min(max(forward, -1.0), 1.0), min(max(right, -1.0), 1.0), bool(jump) - bool(crouch)
    return (*map(float, (*keys, yaw, pitch)), bool(fire), bool(use), number)
