"""Users' functions and classes as policies."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.core.errors import USER_CODE_ERRORS, InputError, check_bool, unknown_name
from brainworks.envs.policies.base import Policy, PolicyAgent, PolicyContext
from brainworks.envs.policies.script import KIND_OF_ACTIONS, Script, ScriptPolicy
from brainworks.envs.policies.script_percept import script_warm_ups
from brainworks.envs.policies.stateful import StatefulPolicy
from brainworks.envs.spaces.actions import ActionSet
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.rows import Observations, row_count, take
from brainworks.envs.spaces.spec import TEAM_V0, V0

BatchedPolicy = Callable[[Observations], ArrayLike]


def from_callable(name: str, found: Callable[..., Any]) -> PolicyAgent:
    """Wrap a Script, a function from observations to actions, or a class that makes one."""
    if inspect.isclass(found) and issubclass(found, Script):
        if inspect.isabstract(found):
            raise InputError(f"{name} needs a method act(self, percept).")
        timing = {"actions": KIND_OF_ACTIONS, "ticks_per_step": found.ticks_per_step}
        start = _PolicyFactory(ScriptPolicy, found)
        interface = dataclasses.replace(AgentInterface.parse(timing), talks=True)
        return PolicyAgent(name, interface, start, warm_ups=script_warm_ups)
    options = getattr(found, "options", {})
    if not isinstance(options, Mapping):
        raise InputError(f"{name}.options must be a dict of the env's options, not {options!r}.")
    known = AgentInterface().as_options() | {"teams": False}
    for key in options.keys() - known.keys():
        raise unknown_name(f"option of {name}", key, known)
    stateful = inspect.isclass(found)
    start = _PolicyFactory(StatefulPolicy if stateful else _StatelessPolicy, found)
    spaces = TEAM_V0 if check_bool("teams", options.get("teams", False)) else V0
    spaces = getattr(found, "_spaces", spaces) if not stateful else spaces  # `load_policy`'s own
    return PolicyAgent(name, AgentInterface.parse(options, spaces), start, in_step=stateful)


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
    """A user's function. Where it may forfeit, it does so only in the worlds where it fails."""

    def __init__(self, function: BatchedPolicy, seed: int) -> None:
        self._function = function

    def __call__(self, context: PolicyContext) -> ArrayLike:
        observations, action_set = context.observations(), context.interface.action_set
        if context.forfeit is None:
            return self._function(observations)
        try:
            return self._checked(action_set, observations)
        except USER_CODE_ERRORS as error:
            failure = error
        actions, failed = np.zeros((row_count(observations), *action_set.shape)), False
        for row, world in enumerate(context.world_ids.tolist()):
            try:
                actions[row] = self._checked(action_set, take(observations, slice(row, row + 1)))[0]
            except USER_CODE_ERRORS as error:
                context.forfeit(world, error)
                failed = True
        if not failed:  # it is the batch that it cannot handle
            raise failure
        return actions

    def _checked(self, action_set: ActionSet, observations: Observations) -> NDArray[Any]:
        actions = self._function(observations)
        action_set.decode(actions, row_count(observations))
        return np.asarray(actions)
