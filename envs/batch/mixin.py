"""The methods that every face of the environment adds to its library's own."""

from typing import Any

from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.snapshot import Snapshot


class ArenaEnvMixin:
    _batch: BatchedEnv

    def set_next_episode(
        self,
        worlds: Any = None,
        *,
        skill: Any = None,
        opponent: Any = None,
        arena: Any = None,
        seed: Any = None,
    ) -> None:
        """Choose the opponents, arena or seed of some worlds' next episode (default: all).

        The opponents and arena then hold until they are changed again. With several worlds, the
        first gets `seed`, the second `seed + 1`, and so on.
        """
        self._batch.set_next(worlds, {"skill": skill, "opponent": opponent, "arena": arena}, seed)

    def expert_actions(self, skill: Any = 5) -> Any:
        """Return what a bot would do now in each agent's place, as `step` takes it.

        From the first call in an episode the bot thinks along, whoever is really driving.
        """
        return self._batch.expert_actions(skill)

    def explain(self, opponent: int = 0, world: int = 0) -> dict[str, Any]:
        """Return what a bot knows, whom it targets, where it is going and why.

        This reads another player's mind: it is for studying the bots, never for playing them.
        """
        return self._batch.explain(opponent, world)

    def get_state(self) -> Snapshot:
        """Return a snapshot from which `set_state` continues, any number of times."""
        return self._batch.get_state()

    def set_state(self, snapshot: Snapshot) -> None:
        self._batch.set_state(snapshot)
