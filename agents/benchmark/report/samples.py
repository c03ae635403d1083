"""A few more matches at an agent's own level, as pages for its report to link."""

from typing import Final, NamedTuple

from brainworks.agents.agent import Agent, AgentError
from brainworks.agents.benchmark import shards
from brainworks.agents.benchmark.v2.groups import MatchGroup, bot_of
from brainworks.agents.live import LiveMatch, LiveTimeline
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.library import arena_for, load_arenas
from brainworks.core.system.progress import PATIENCE, progress_bar
from brainworks.view.web.page import page_of

PLAYED: Final = 5
RANKS: Final = {"best": 0, "typical": PLAYED // 2, "worst": PLAYED - 1}


class SampleMatch(NamedTuple):
    agent: str
    rank: str
    caption: str
    page: str

    @property
    def file(self) -> str:
        return f"{self.rank}.html"


def sample_matches(agent: Agent, group: MatchGroup, skill: float) -> list[SampleMatch]:
    """An agent that fails has none."""
    bot, side = resolve_agent(bot_of(round(2 * skill) / 2)), group.players // 2
    players, arenas, played = [agent] * side + [bot] * side, load_arenas(group.arenas), []
    with progress_bar("Playing matches to watch", PATIENCE) as progress:
        for seed in range(PLAYED):
            progress(seed / PLAYED)
            try:
                match = LiveMatch(
                    players,
                    arena_for(arenas, seed),
                    seed,
                    shards.match_seconds(),
                    rules=group.rules,
                )
                timeline = LiveTimeline(match)
                scene = timeline.frame_at(match.ticks).scene
            except AgentError:
                return []
            own, other = (scene.teams if len(scene.teams) else scene.players)["score"].tolist()
            caption = f"{own} to {other} against {bot.name} on {timeline.match_info.arena.name}"
            played.append((other - own, seed, caption, timeline))
    ranked = [sorted(played)[place][2:] for place in RANKS.values()]
    return [
        SampleMatch(agent.name, rank, caption, page_of(timeline, range(len(timeline))))
        for rank, (caption, timeline) in zip(RANKS, ranked, strict=True)
    ]
