"""Plays protocol 2 for some agents: a round of every unfinished series at a time."""

import hashlib
import math
from collections.abc import Sequence
from typing import Final

from brainworks.agents.benchmark import protocol, summary, v1
from brainworks.agents.benchmark.jobs import BenchmarkJob
from brainworks.agents.benchmark.protocol import HELD_OUT, SEEN, Data, Played
from brainworks.agents.benchmark.runner import JobRunner
from brainworks.agents.benchmark.shards import Batch
from brainworks.agents.benchmark.v2 import scale, scenes
from brainworks.agents.benchmark.v2.groups import CUSTOM, GROUPS, PROFILE, QUICK, MatchGroup, bot_of
from brainworks.agents.benchmark.v2.series import Series
from brainworks.core.system.progress import Progress

USUAL_ROUNDS: Final = 0.6  # of a series' most; only the progress bar rests on it


def rate(
    agents: Sequence[str],
    rivals: Sequence[tuple[str, str]],
    groups: Sequence[MatchGroup],
    scope: str,
    runner: JobRunner,
    progress: Progress,
) -> summary.Outcome:
    every = [[Series(agent, group) for group in groups] for agent in agents]
    duels, in_teams = _rivalries(rivals, groups, scope), groups[0].rules.teams is not None
    has_scenes = scope == PROFILE and groups[0].name != CUSTOM and not in_teams
    trials = scenes.trials_for([*agents, *scenes.BOTS]) if has_scenes else []
    done = _play_rounds([s for own in every for s in own], [*duels, *trials], runner, progress)
    results = [_agent_result(own) for own in every]
    if has_scenes:
        _add_scenes(dict(zip(agents, results, strict=True)), done, runner)
    bots = {
        bot: {group: scale.bot_ratings(group)[bot] for group in (SEEN, HELD_OUT)}
        for bot in scale.bot_ratings(SEEN)
    }
    return summary.Outcome(
        results,
        [_played(own) for own in every],
        {} if in_teams else bots,
        [(batch.shards[0], done[batch][0]) for batch in duels],
        list(dict(pair for own in every for s in own for pair in s.yardstick).items()),
    )


def _add_scenes(
    results: dict[str, Data], done: dict[BenchmarkJob, list[Data]], runner: JobRunner
) -> None:
    """An agent's peer, the bot of its own skill, is known only now."""
    peers = {name: bot_of(round(own[SEEN]["equivalent_skill"], 1)) for name, own in results.items()}
    later = [trial for trial in scenes.trials_for(list(peers.values())) if trial not in done]
    played = runner.run({_key(trial): trial for trial in later}, lambda share: None)
    done = done | dict(zip(later, played.values(), strict=True))
    for name, result in results.items():
        result["scenes"] = scenes.scene_results(name, peers[name], done)
        result["forfeits"] += sum(done[trial][0]["forfeits"] for trial in scenes.trials_for([name]))


def _rivalries(
    rivals: Sequence[tuple[str, str]], groups: Sequence[MatchGroup], scope: str
) -> list[Batch]:
    """They are those of protocol 1, or their like on a user's own arenas and rules."""
    shards = v1.schedule([], rivals, v1.QUICK if scope == QUICK else v1.FULL).rivalries
    if (own := groups[0]).name == CUSTOM:
        whole = len(own.arenas) * math.ceil(shards[0].matches / len(own.arenas)) if shards else 0
        shards = [
            shard._replace(group=CUSTOM, matches=whole, arenas=own.arenas, rules=own.rules)
            for shard in shards
            if shard.group == SEEN
        ]
    if teams := own.rules.teams:
        arenas = {group.name: group.arenas for group in groups}
        shards = [
            shard._replace(
                seat=shard.seat * teams.size,
                arenas=arenas[shard.group],
                rules=own.rules,
                players=own.players,
            )
            for shard in shards
        ]
    return [Batch((shard,), keeps_heat=False) for shard in shards]


def _play_rounds(
    every: list[Series], fixed: list[BenchmarkJob], runner: JobRunner, progress: Progress
) -> dict[BenchmarkJob, list[Data]]:
    """The fixed jobs go with the first round. Return their results."""
    results: dict[BenchmarkJob, list[Data]] = {}
    shown, extra = 0.0, fixed
    while playing := [series for series in every if not series.is_over]:
        batches = [series.next_batches() for series in playing]
        jobs = {_key(job): job for job in (*(b for own in batches for b in own), *extra)}
        later = sum(max(0, USUAL_ROUNDS * s.group.effort.rounds - s.rounds - 1) for s in playing)
        step = (1.0 - shown) * len(jobs) / (len(jobs) + later + 1)
        done = runner.run(jobs, _between(progress, shown, step))
        for series, own in zip(playing, batches, strict=True):
            series.record(*(done[_key(batch)] for batch in own))
        results |= {job: done[_key(job)] for job in extra}
        shown, extra = shown + step, []
    return results


def _between(progress: Progress, start: float, length: float) -> Progress:
    return lambda share: progress(start + share * length)


def _key(job: BenchmarkJob) -> str:
    """What a round holds depends on those before it, so a job is known by all that it is."""
    return hashlib.sha256(ascii(job).encode()).hexdigest()[:20]


def _played(own: Sequence[Series]) -> Played:
    return [pair for series in own for pair in series.played]


def _agent_result(own: Sequence[Series]) -> Data:
    result: Data = dict.fromkeys(GROUPS) | {series.group.name: series.result() for series in own}
    for group in protocol.ARENAS:
        if result[group] and not own[0].group.rules.teams:  # the scale is that of duels
            result[group] |= scale.rating_of(result[group], group)
    first, played = own[0], _played(own)
    whole = [bot_of(skill) for skill in first.rungs if skill.is_integer()]
    manner = summary.manner(played, first.group.name, whole)
    return result | {"scenes": None, "manner": manner, "forfeits": summary.forfeits(played)}
