"""One match that is played a tick at a time, as it is shown."""

from collections.abc import Sequence
from typing import Final

from brainworks.agents.agent import Agent, seat_of
from brainworks.agents.forfeits import MatchPolicies, raise_agent_error
from brainworks.arena.model import Arena
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.first_run import WarmUp, precompile
from brainworks.core.system.progress import PATIENCE, progress_bar
from brainworks.engine.controller import AgentSeat
from brainworks.engine.engine import Engine, Spectator
from brainworks.engine.match_config import MatchConfig, check_seed, whole_ticks_ms
from brainworks.engine.rules import STANDARD_RULES, RulesConfig, arena_under
from brainworks.envs.batch.precompile import match_warm_ups
from brainworks.sim.command import Command
from brainworks.sim.status import Status
from brainworks.view.mind.knowledge import MatchFrame
from brainworks.view.mind.recorder import MatchRecorder
from brainworks.view.precompile import RECORDING_WARM_UPS

PERSON: Final = "you"
PERSON_SEAT: Final = AgentSeat(skill=5)  # whose senses give a person the cues of sounds and items


def live_warm_ups(agents: Sequence[Agent | None], arena: Arena) -> list[WarmUp]:
    return [*match_warm_ups(agents, [arena]), *RECORDING_WARM_UPS]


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
        rules: RulesConfig = STANDARD_RULES,
    ) -> None:
        precompile(live_warm_ups(agents, arena_under(rules, arena)))
        seats = tuple(PERSON_SEAT if agent is None else seat_of(agent) for agent in agents)
        config = MatchConfig(arena, seats, check_seed(seed), time_limit, frag_limit, rules=rules)
        self.engine, self.ticks = Engine.start([config]), whole_ticks_ms(time_limit) // TICK_MS
        for seat, agent in enumerate(agents):
            if agent is None:  # a person writes Commands, and needs no controller
                self.engine.state.controllers[0, seat]["in_use"] = False
        self._policies = MatchPolicies([agents], on_error=raise_agent_error)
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
        self.engine.step(policies=self._policies)
        self.now = self._look()

    def _look(self) -> MatchFrame:
        self._spectator(self.engine)
        return self._recorder.latest_frame()


class LiveTimeline:
    """A live match as a `MatchTimeline`. It is played as far as anyone looks, and kept."""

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
