"""Scripted agents: a class that turns a percept into an action."""

import math
from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import WEAPON_NAMES
from brainworks.bots.wrist import MAX_PITCH, MAX_YAW
from brainworks.core.errors import USER_CODE_ERRORS, InputError, check_choice
from brainworks.engine.controller import PITCH, YAW
from brainworks.envs.policies.base import PolicyContext
from brainworks.envs.policies.script_percept import Percept, PerceptBatch
from brainworks.sim.command import KEEP_WEAPON, MESSAGE_NAMES, NOTHING

KIND_OF_ACTIONS: Final = "continuous"  # which can say all that an Action can


class Action(NamedTuple):
    """What a Script does until its next step. The default does nothing.

    Args:
        forward: From -1 to 1.
        right: From -1 to 1.
        yaw: Degrees to turn left of the present view; clipped to 64.
        pitch: Degrees to turn down; clipped to 16.
        fire: Hold the trigger.
        jump: It must be let go between jumps.
        crouch: Crouch.
        use: Use the medkit or teleporter that is held.
        weapon: The name of one to switch to, such as "railgun".
        say: A message to the team: "enemy", "flag" or "item" to pass on what it knows of one, or
            its role, which is "attack", "defend", "escort" or "recover".

    Example:
        >>> Action(forward=1, yaw=-10, fire=True).fire
        True
    """

    forward: float = 0.0
    right: float = 0.0
    yaw: float = 0.0
    pitch: float = 0.0
    fire: bool = False
    jump: bool = False
    crouch: bool = False
    use: bool = False
    weapon: str | None = None
    say: str | None = None


class Script(ABC):
    """The base of an agent that is written in Python. Give it a method `act`.

    One is made, with no arguments, for each match. It may remember whatever it likes. Pass the
    class as an env's `opponent`, or name it as `module:Class` on the command line.

    Attributes:
        ticks_per_step: For how many 50 ms ticks each action is held.
        random: A `random.Random`, seeded for the match before `__init__` runs.

    Example:
        >>> import gymnasium as gym
        >>> class Turret(Script):
        ...     def act(self, percept):
        ...         if not percept.enemies:
        ...             return Action(yaw=20)
        ...         yaw, pitch = percept.turn_to(percept.enemies[0].target)
        ...         return Action(yaw=yaw, pitch=pitch, fire=True)
        >>> env = gym.make("BrainWorks/Duel-v0", opponent=Turret)
        >>> observation, info = env.reset(seed=0)
        >>> env.step(env.action_space.sample())[4]["opponents"]
        ('Turret',)
    """

    ticks_per_step: ClassVar[int] = 2
    random: Random

    @abstractmethod
    def act(self, percept: Percept) -> Action:
        """Say what to do until the next step."""


class ScriptPolicy:
    """The policy that runs a script in each world."""

    def __init__(self, kind: type[Script], seed: int) -> None:
        self._kind = kind
        self._scripts: dict[int, Script] = {}

    def __call__(self, context: PolicyContext) -> NDArray[np.float32]:
        batch, controls = PerceptBatch(context.view, context.seat, context.world_ids), []
        for row, (world, fresh) in enumerate(
            zip(context.world_ids.tolist(), context.fresh, strict=True)
        ):
            try:
                if fresh or world not in self._scripts:
                    self._scripts[world] = self._made(int(batch.percepts["key"][row]))
                controls.append(_controls_of(self._scripts[world].act(Percept(batch, row))))
            except USER_CODE_ERRORS as error:  # it is the user's code
                if context.forfeit is None:
                    raise
                context.forfeit(world, error)
                controls.append(_controls_of(Action()))
        wanted = np.array(controls)
        wanted[:, [YAW, PITCH]] = wanted[:, [YAW, PITCH]].clip(
            (-MAX_YAW, -MAX_PITCH), (MAX_YAW, MAX_PITCH)
        )
        return context.interface.action_set.encode(wanted)

    def _made(self, key: int) -> Script:
        script = self._kind.__new__(self._kind)
        script.random = Random(key)
        script.__init__()  # type: ignore[misc]
        return script


def _controls_of(action: object) -> tuple[float, ...]:
    if not isinstance(action, Action):
        raise InputError(f"act must return an Action, not {action!r:.80}.")
    forward, right, yaw, pitch, fire, jump, crouch, use, weapon, say = action
    if any(isinstance(part, str) for part in action[:-2]):
        raise InputError(f"Only an action's weapon and message may be text: {action}")
    if not math.isfinite(forward + right + yaw + pitch):
        raise InputError(f"An action holds NaN or infinity: {action}")
    number = KEEP_WEAPON
    if weapon is not None:
        number = WEAPON_NAMES.index(check_choice("weapon", weapon, WEAPON_NAMES))
    keys = min(max(forward, -1.0), 1.0), min(max(right, -1.0), 1.0), bool(jump) - bool(crouch)
    said = (
        NOTHING if say is None else MESSAGE_NAMES.index(check_choice("message", say, MESSAGE_NAMES))
    )
    return (*map(float, (*keys, yaw, pitch)), bool(fire), bool(use), number, said)
