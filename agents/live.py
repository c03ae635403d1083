"""One match that is played a tick at a time, as it is shown."""

from collections.abc import Sequence
from typing import Final

from brainworks.agents.agent import Agent
from brainworks.agents.forfeits import Table
from brainworks.agents.match import seats_of
from brainworks.arena.model import Arena
from brainworks.core.clock import TICK_MS
from brainworks.core.system.progress import PATIENCE, progress_bar
from brainworks.engine.engine import Engine, Spectator
from brainworks.engine.match_config import MatchConfig, check_seed, whole_ticks_ms
from brainworks.sim.command import Command
from brainworks.sim.status import Status
from brainworks.view.mind.knowledge import MatchFrame
from brainworks.view.mind.recorder import MatchRecorder

PERSON: Final = "you"


class LiveMatch:
    """The match that `play_matches` plays alone for the same seed. A person's seat holds None."""

    def __init__(
        self,
        agents: Sequence[Agent | None],
        arena: Arena,
        seed: int,
        time_limit: float,
        frag_limit: int = 0,
        spectator: Spectator | None = None,
    ) -> None:
        config = MatchConfig(arena, seats_of(agents), check_seed(seed), time_limit, frag_limit)
        self.engine, self.ticks = Engine(1), whole_ticks_ms(time_limit) // TICK_MS
        self.engine.reset(self.engine.all_worlds, [config])
        for seat, agent in enumerate(agents):
            if agent is None:
                self.engine.state.controllers[0, seat]["in_use"] = False
        self._table, self._played = Table(self.engine, agents, seed, lenient=False), 0
        self._recorder = MatchRecorder(self.engine, names_of(agents))
        self._spectator = spectator or (lambda engine: None)
        self.match_info = self._recorder.match_info
        self.now = self._look()

    @property
    def over(self) -> bool:
        return bool(self.engine.state.worlds["over"][0])

    def command(self, seat: int) -> Command:
        """Return the record in which a person says what to do in the next tick."""
        command: Command = self.engine.state.commands[0, seat]
        return command

    def status(self, seat: int) -> Status:
        status: Status = self.engine.state.percepts[0, seat].me
        return status

    def step(self) -> None:
        self._table.consult(self._played)
        self.engine.step()
        self._played += 1
        self.now = self._look()

    def _look(self) -> MatchFrame:
        self._spectator(self.engine)
        return self._recorder.frame_at()


class LiveTimeline:
    """A live match as a `Film`. It is played as far as anyone looks, and kept for rewinding."""

    def __init__(self, match: LiveMatch) -> None:
        self.match_info, self._match, self._match_frames = match.match_info, match, [match.now]

    def __len__(self) -> int:
        return self._match.ticks + 1

    def frame_at(self, tick: int) -> MatchFrame:
        played = len(self._match_frames) - 1
        if tick > played:
            with progress_bar("Playing", PATIENCE) as progress:
                for step in range(tick - played):
                    progress(step / (tick - played))
                    self._match.step()
                    self._match_frames.append(self._match.now)
        return self._match_frames[tick]


def names_of(agents: Sequence[Agent | None]) -> list[str]:
    return [PERSON if agent is None else agent.name for agent in agents]
