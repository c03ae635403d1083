"""Policies that play a seat: an env's frozen opponents, and the agents of a match."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.bots.profile import Profile
from brainworks.core.errors import USER_CODE_ERRORS, InputError, unknown_name
from brainworks.engine.engine import Engine
from brainworks.engine.workers import Indices
from brainworks.envs.policies.expert import expert_actions
from brainworks.envs.policies.script import KIND_OF_ACTIONS, Script, ScriptPolicy
from brainworks.envs.spaces.actions import ACTION_KINDS, ActionSet
from brainworks.envs.spaces.buffer import Observations, observe_seat
from brainworks.envs.spaces.interface import AgentInterface


def _raise(world: int, error: BaseException) -> None:
    raise error


class PolicyContext(NamedTuple):
    """A policy's moment to act for one seat, in some of an engine's worlds."""

    engine: Engine
    seat: int
    worlds: Indices
    fresh: NDArray[np.bool_]  # for each of those: its match has just begun
    interface: AgentInterface
    forfeit: Callable[[int, BaseException], object] = _raise  # is told of a failure in one world

    def observations(self) -> Observations:
        aids, camera = self.interface.aids, self.interface.camera
        return observe_seat(self.engine, self.seat, aids, camera, self.worlds)

    def advice(self, bot: Profile) -> NDArray[Any]:
        """Return the actions that a bot would take."""
        seats = range(self.seat, self.seat + 1)
        return expert_actions(self.engine, seats, self.worlds, bot, self.interface)

    def play(self, actions: object) -> None:
        controls = ACTION_KINDS[self.interface.actions].decode(actions, len(self.worlds))
        self.engine.set_controls(self.seat, controls, self.worlds)


Policy = Callable[[PolicyContext], Any]  # returns an action for each of the turn's worlds


@dataclass(frozen=True)
class PolicyAgent:
    name: str
    interface: AgentInterface
    start: Callable[[int], Policy]  # takes the seed of the policy's own draws; one for each seat
    in_step: bool = False  # it can act only for all its worlds at once


def from_callable(name: str, found: Callable[..., Any]) -> PolicyAgent:
    """A function maps a batch of observations to actions. A class makes one, given a seed."""
    if inspect.isclass(found) and issubclass(found, Script):
        if inspect.isabstract(found):
            raise InputError(f"{name} needs a method act(self, percept).")
        timing = {"actions": KIND_OF_ACTIONS, "ticks_per_step": found.ticks_per_step}
        return PolicyAgent(name, AgentInterface.parse(timing), _PolicyFactory(ScriptPolicy, found))
    options = getattr(found, "options", {})
    if not isinstance(options, Mapping):
        raise InputError(f"{name}.options must be a dict of the env's options, not {options!r}.")
    known = AgentInterface().as_options()
    for key in options.keys() - known.keys():
        raise unknown_name(f"option of {name}", key, known)
    kind = _StatefulPolicy if inspect.isclass(found) else _StatelessPolicy
    return PolicyAgent(
        name, AgentInterface.parse(options), _PolicyFactory(kind, found), kind is _StatefulPolicy
    )


@dataclass(frozen=True)
class _PolicyFactory:
    """Equal for one callable, so that the worlds which were given it one by one share a policy."""

    kind: Callable[[Any, int], Policy]
    found: Callable[..., Any] = field(hash=False)

    def __call__(self, seed: int) -> Policy:
        return self.kind(self.found, seed)

    def __eq__(self, other: object) -> bool:
        # Not the user's own ==, unless it is a method, which is a new object at each mention.
        if not isinstance(other, _PolicyFactory):
            return False
        return (
            self.found == other.found if inspect.ismethod(self.found) else self.found is other.found
        )


class _StatelessPolicy:
    def __init__(self, function: Callable[..., Any], seed: int) -> None:
        self._function = function

    def __call__(self, context: PolicyContext) -> Any:
        observations, kind = context.observations(), ACTION_KINDS[context.interface.actions]
        if context.forfeit is _raise:
            return self._function(observations)
        try:
            return self._checked(kind, observations)
        except USER_CODE_ERRORS as error:
            failure = error
        actions, failed = np.zeros((len(observations), *kind.shape)), False
        for row, world in enumerate(context.worlds.tolist()):  # it forfeits only where it fails
            try:
                actions[row] = self._checked(kind, observations[row : row + 1])[0]
            except USER_CODE_ERRORS as error:
                context.forfeit(world, error)
                failed = True
        if not failed:  # it is the batch that it cannot handle
            raise failure
        return actions

    def _checked(self, kind: ActionSet, observations: Observations) -> Any:
        actions = self._function(observations)
        kind.decode(actions, len(observations))
        return np.asarray(actions)


class _StatefulPolicy:
    """It may keep a memory for each row, so it is always shown every world."""

    def __init__(self, kind: Callable[..., Any], seed: int) -> None:
        self._kind, self._seed = kind, seed
        self._made: Any = None

    def __call__(self, context: PolicyContext) -> Any:
        all_worlds = context.engine.all_worlds
        if self._made is None:  # here, a failure counts as the agent's own
            self._made = self._kind(self._seed)
        if context.fresh.any() and hasattr(self._made, "reset"):
            self._made.reset(np.isin(all_worlds, context.worlds[context.fresh]))
        actions = self._made(context._replace(worlds=all_worlds).observations())
        return ACTION_KINDS[context.interface.actions].check(actions, len(all_worlds))[
            context.worlds
        ]
