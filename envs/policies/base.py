"""Policies that play a seat: an env's frozen opponents, and the agents of a match."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.bots.profile import Profile
from brainworks.core.errors import USERS_FAILURES, InputError, unknown
from brainworks.engine.engine import Engine
from brainworks.engine.workers import Indices
from brainworks.envs.policies.expert import advise
from brainworks.envs.policies.script import KIND_OF_ACTIONS, Script, Scripted
from brainworks.envs.spaces.actions import ACTION_KINDS, Actions
from brainworks.envs.spaces.buffer import Observations, observe_seat
from brainworks.envs.spaces.interface import Interface


def _raise(world: int, error: BaseException) -> None:
    raise error


class Turn(NamedTuple):
    """A policy's moment to act for one seat, in some of an engine's worlds."""

    engine: Engine
    seat: int
    worlds: Indices
    fresh: NDArray[np.bool_]  # for each of those: its match has just begun
    interface: Interface
    forfeit: Callable[[int, BaseException], object] = _raise  # is told of a failure in one world

    def observations(self) -> Observations:
        aids, camera = self.interface.aids, self.interface.camera
        return observe_seat(self.engine, self.seat, aids, camera, self.worlds)

    def advice(self, bot: Profile) -> NDArray[Any]:
        """Return the actions that a bot would take."""
        seats = range(self.seat, self.seat + 1)
        return advise(self.engine, seats, self.worlds, bot, self.interface)

    def play(self, actions: object) -> None:
        intents = ACTION_KINDS[self.interface.actions].decode(actions, len(self.worlds))
        self.engine.intend(self.seat, intents, self.worlds)


Policy = Callable[[Turn], Any]  # returns an action for each of the turn's worlds


@dataclass(frozen=True)
class PolicyAgent:
    name: str
    interface: Interface
    start: Callable[[int], Policy]  # takes the seed of the policy's own draws; one for each seat
    in_step: bool = False  # it can act only for all its worlds at once


def from_callable(name: str, found: Callable[..., Any]) -> PolicyAgent:
    """A function maps a batch of observations to actions. A class makes one, given a seed."""
    if inspect.isclass(found) and issubclass(found, Script):
        if inspect.isabstract(found):
            raise InputError(f"{name} needs a method act(self, percept).")
        timing = {"actions": KIND_OF_ACTIONS, "ticks_per_step": found.ticks_per_step}
        return PolicyAgent(name, Interface.parse(timing), _Start(Scripted, found))
    options = getattr(found, "options", {})
    if not isinstance(options, Mapping):
        raise InputError(f"{name}.options must be a dict of the env's options, not {options!r}.")
    known = Interface().as_options()
    for key in options.keys() - known.keys():
        raise unknown(f"option of {name}", key, known)
    kind = _Remembering if inspect.isclass(found) else _Reflex
    return PolicyAgent(name, Interface.parse(options), _Start(kind, found), kind is _Remembering)


@dataclass(frozen=True)
class _Start:
    """Equal for one callable, so that the worlds which were given it one by one share a policy."""

    kind: Callable[[Any, int], Policy]
    found: Callable[..., Any] = field(hash=False)

    def __call__(self, seed: int) -> Policy:
        return self.kind(self.found, seed)

    def __eq__(self, other: object) -> bool:
        # Not the user's own ==, unless it is a method, which is a new object at each mention.
        if not isinstance(other, _Start):
            return False
        return (
            self.found == other.found if inspect.ismethod(self.found) else self.found is other.found
        )


class _Reflex:
    def __init__(self, function: Callable[..., Any], seed: int) -> None:
        self._function = function

    def __call__(self, turn: Turn) -> Any:
        observations, kind = turn.observations(), ACTION_KINDS[turn.interface.actions]
        if turn.forfeit is _raise:
            return self._function(observations)
        try:
            return self._checked(kind, observations)
        except USERS_FAILURES as error:
            failure = error
        actions, failed = np.zeros((len(observations), *kind.shape)), False
        for row, world in enumerate(turn.worlds.tolist()):  # it forfeits only where it fails
            try:
                actions[row] = self._checked(kind, observations[row : row + 1])[0]
            except USERS_FAILURES as error:
                turn.forfeit(world, error)
                failed = True
        if not failed:  # it is the batch that it cannot handle
            raise failure
        return actions

    def _checked(self, kind: Actions, observations: Observations) -> Any:
        actions = self._function(observations)
        kind.decode(actions, len(observations))
        return np.asarray(actions)


class _Remembering:
    """It may keep a memory for each row, so it is always shown every world."""

    def __init__(self, kind: Callable[..., Any], seed: int) -> None:
        self._kind, self._seed = kind, seed
        self._made: Any = None

    def __call__(self, turn: Turn) -> Any:
        everyone = turn.engine.everyone
        if self._made is None:  # here, a failure counts as the agent's own
            self._made = self._kind(self._seed)
        if turn.fresh.any() and hasattr(self._made, "reset"):
            self._made.reset(np.isin(everyone, turn.worlds[turn.fresh]))
        actions = self._made(turn._replace(worlds=everyone).observations())
        return ACTION_KINDS[turn.interface.actions].check(actions, len(everyone))[turn.worlds]
