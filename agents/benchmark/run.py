"""Runs the protocol for some agents, from their names to the result."""

import hashlib
import itertools
import json
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Final

from brainworks.agents.agent import Agent
from brainworks.agents.benchmark import folder as files
from brainworks.agents.benchmark import protocol, summary
from brainworks.agents.benchmark.protocol import ARENAS, BOTS, Shard
from brainworks.agents.benchmark.report import report_html
from brainworks.agents.benchmark.shards import Data, Play, play_shard
from brainworks.agents.resolve import (
    model_file,
    name_of,
    resolve_agent,
    source_files,
    training_provenance,
)
from brainworks.bots.profile import PREFIX
from brainworks.bots.skill import BOT_VERSION
from brainworks.core.errors import InputError, check_bool, check_int
from brainworks.core.io.files import check_path
from brainworks.core.jit.first_run import precompile
from brainworks.core.system.processes import MAX_THREADS, in_parallel
from brainworks.core.system.progress import progress_bar
from brainworks.core.version import VERSION
from brainworks.envs.batch.precompile import match_warm_ups
from brainworks.envs.policies.base import PolicyAgent

FORMAT: Final = 1  # of the result
MAX_AGENTS: Final = 16


def benchmark(
    *agents: str | os.PathLike[str],
    quick: bool = False,
    pool: bool = False,
    out: str | os.PathLike[str] | None = None,
    processes: int = 1,
    ray: str | None = None,
) -> Data:
    """Rate agents against the bots and, unless they are pooled, against each other.

    Args:
        *agents: Up to 16 names, as `brainworks.agents.load_agent` takes them.
        quick: Play an eighth of the matches.
        pool: The agents are runs of one method, and get one result between them.
        out: A folder for the JSON, CSV and HTML report. The same call resumes it.
        processes: How many play at once. A script that uses several needs a `__main__` guard.
        ray: The address of a Ray cluster to play on, or "auto".

    Returns:
        What `brainworks benchmark --json` prints. Its "seen" and "held_out" entries each have the
        `equivalent_skill` and `rating` on those arenas, with 95% intervals.

    Raises:
        InputError: If an agent cannot be loaded, or `out` holds something else.

    Example:
        >>> result = benchmark("random", quick=True)
        >>> sorted(result["seen"])[:2]
        ['equivalent_skill', 'off_ladder']
    """
    quick, pool = check_bool("quick", quick), check_bool("pool", pool)
    names, path = _check_names(agents, pool), None if out is None else check_path("out", out)
    workers = check_int("processes", processes, 1, MAX_THREADS)
    size = protocol.QUICK if quick else protocol.FULL
    players = [resolve_agent(name) for name in names]
    cards = [_card(player) for player in players]
    versions = {"package": VERSION, "protocol": protocol.VERSION, "bots": BOT_VERSION}
    header = {"format": FORMAT, "versions": versions, "quick": quick, "pooled": pool}
    rivals = [] if pool else list(itertools.combinations(names, 2))
    schedule = protocol.schedule(names, rivals, size)
    with _players(workers, ray) as play:
        folder = None if path is None else files.Folder(path, header | {"agents": cards})
        if ray is None:
            precompile(match_warm_ups(players))
        shards = [*itertools.chain(*schedule.entries), *schedule.scale, *schedule.rivalries]
        outcomes = _play(shards, folder, play)
    *entries, scale, rivalries = (
        [(shard, outcomes[shard]) for shard in part]
        for part in (*schedule.entries, schedule.scale, schedule.rivalries)
    )
    results = [card | summary.agent_result(own) for card, own in zip(cards, entries, strict=True)]
    bots: Data = {bot: {} for bot in BOTS}
    for group in ARENAS:
        rated = summary.rate(dict(zip(names, entries, strict=True)), scale, rivalries, group)
        for bot, rating in zip(BOTS, rated, strict=False):
            bots[bot][group] = rating
        for result, rating in zip(results, rated[len(BOTS) :], strict=True):
            result[group] |= rating
    document = header | _headline(results, pool) | {"agents": results, "bots": bots}
    document["rivalries"] = summary.rivalries(rivalries)
    if folder:
        folder.write(files.MATCHES, files.matches_csv(list(outcomes.items())))
        folder.write(
            files.REPORT, report_html(document, [summary.heat_maps(own) for own in entries])
        )
        folder.write(files.RESULT, json.dumps(document, indent=2) + "\n")
    plain: Data = json.loads(json.dumps(document))
    return plain


def _check_names(agents: Sequence[object], pool: bool) -> list[str]:
    names = [name_of(agent) for agent in agents]
    if not 1 + pool <= len(names) <= MAX_AGENTS:
        raise InputError(f"Give from {1 + pool} to {MAX_AGENTS} agents, not {len(names)}.")
    real = [os.path.realpath(model_file(name) or name) for name in names]
    if len(set(real)) < len(names):
        raise InputError("An agent is named twice.")
    return names


def _card(agent: Agent) -> Data:
    """Say what an agent is, as far as that is known."""
    sources = [path.read_bytes() for path in source_files(agent.name)]
    steps, _, demonstrations = training_provenance(agent)
    return {
        "agent": agent.name,
        "sha256": hashlib.sha256(b"".join(sources)).hexdigest() if sources else None,
        "track": agent.interface.track if isinstance(agent, PolicyAgent) else "default",
        "training_steps": steps,
        "demonstrations": demonstrations,
    }


def _headline(results: list[Data], pool: bool) -> Data:
    """The result of the only agent, of the pool, or of the best agent."""
    if pool:
        return {"agent": "pooled"} | {group: summary.pooled(results, group) for group in ARENAS}
    best = max(results, key=lambda result: result[protocol.SEEN]["rating"])
    return {key: best[key] for key in ("agent", *ARENAS)}


def _players(processes: int, ray: str | None) -> AbstractContextManager[Play]:
    if ray is None:
        return nullcontext(lambda shards: in_parallel(play_shard, shards, processes))
    from brainworks.agents.benchmark.ray_cluster import cluster  # imports Ray

    return cluster(ray)


def _play(shards: list[Shard], folder: files.Folder | None, play: Play) -> dict[Shard, Data]:
    done = {
        number: data
        for number in range(len(shards))
        if folder and (data := folder.finished(number))
    }
    pending, shown = [number for number in range(len(shards)) if number not in done], set()
    if folder and done:
        print(f"Reusing {len(done)} of {len(shards)} shards from {folder.path}", file=sys.stderr)
        # An agent may rest on files that no hash has covered.
        samples = list(
            {shards[number].agent: number for number in sorted(done, reverse=True)}.values()
        )
        samples = [number for number in samples if not shards[number].agent.startswith(PREFIX)]
        for number, again in zip(
            samples, play([shards[number] for number in samples]), strict=True
        ):
            if json.dumps(again, sort_keys=True) != json.dumps(done[number], sort_keys=True):
                raise InputError(
                    f"{shards[number].agent} no longer plays as it did in {folder.path}."
                )
    with progress_bar("Playing") as progress:
        played = play([shards[number] for number in pending])
        for number, data in zip(pending, played, strict=True):
            done[number] = data
            if folder:
                folder.keep(number, data)
            for error in data["errors"]:
                if (place := error.rpartition("  File ")[2].partition("\n")[0]) not in shown:
                    shown.add(place)
                    print(error, file=sys.stderr)
            progress(len(done) / len(shards))
    return {shard: done[number] for number, shard in enumerate(shards)}
