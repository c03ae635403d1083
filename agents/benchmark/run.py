"""Runs a protocol for some agents, from their names to the result."""

import functools
import itertools
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

from brainworks.agents.agent import Agent
from brainworks.agents.benchmark import folder as files
from brainworks.agents.benchmark import protocol as shared
from brainworks.agents.benchmark import summary, tracks, v1
from brainworks.agents.benchmark.protocol import FORMAT, LATEST, PROTOCOLS, SEEN, Data
from brainworks.agents.benchmark.report.page import Heat, report_html
from brainworks.agents.benchmark.report.samples import SampleMatch, sample_matches
from brainworks.agents.benchmark.report.wording import rated_groups
from brainworks.agents.benchmark.runner import JobRunner, workers
from brainworks.agents.benchmark.v2 import groups as v2_groups
from brainworks.agents.benchmark.v2 import ladder, rounds
from brainworks.agents.benchmark.v2.groups import CUSTOM, HEADLINE, PROFILE, QUICK
from brainworks.agents.resolve import model_file, name_of, resolve_agent
from brainworks.arena.library import expand_names, load_arenas
from brainworks.arena.model import Arena
from brainworks.bots.skill import BOT_VERSION
from brainworks.core.errors import InputError, check_bool, check_int
from brainworks.core.io.files import check_path
from brainworks.core.jit.first_run import precompile
from brainworks.core.system.processes import MAX_THREADS
from brainworks.core.system.progress import Progress, progress_bar
from brainworks.core.version import VERSION
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.rules import arena_under
from brainworks.engine.rules_option import RulesLike, parse_rules
from brainworks.engine.teams import TeamRules, parse_teams
from brainworks.envs.batch.precompile import match_warm_ups

MAX_AGENTS: Final = 16

Name = str | os.PathLike[str]


class Plan(NamedTuple):
    """What is to be played."""

    rate: Callable[[JobRunner, Progress], summary.Outcome]
    ends: tuple[float, float]  # of the ladder
    header: Data  # what the result says of it
    arenas: list[Arena]  # as they are played
    shown: v2_groups.MatchGroup | None = None  # of which the report links some matches


def benchmark(
    *agents: Name,
    quick: bool = False,
    pool: bool = False,
    out: Name | None = None,
    processes: int = 1,
    ray: str | None = None,
    protocol: int | None = None,
    headline: bool = False,
    arena: Name | Sequence[Name] | None = None,
    rules: RulesLike | None = None,
    mode: str = "ffa",
    team_size: int | None = None,
) -> Data:
    """Rate agents against the bots and, unless they are pooled, against each other.

    Args:
        *agents: Up to 16 names, as `brainworks.agents.load_agent` takes them.
        quick: Rate roughly, and only on the seen arenas, the held-out ones and the styles.
        pool: The agents are runs of one method, and get one result between them.
        out: A folder for the JSON, CSV and HTML report. The same call resumes it.
        processes: How many play at once. A script that uses several needs a `__main__` guard.
        ray: The address of a Ray cluster to play on, or "auto".
        protocol: 1 or 2. By default 2, or that of a benchmark which `out` already holds.
        headline: Rate only on the seen and the held-out arenas, to the full precision.
        arena: One or several names, on which alone to rate. That is outside the protocol.
        rules: Likewise: a preset's name, a dict or a file.
        mode: "tdm" or "ctf" rates each agent as a whole team, and as one member beside bots of
            styles that it has not met, which is the result's "ad_hoc".
        team_size: From 1 to 4. By default 2.

    Returns:
        What `brainworks benchmark --json` prints. Its "seen" and "held_out" entries each have the
        `equivalent_skill` and `rating` on those arenas, with 95% intervals.

    Raises:
        InputError: If an agent cannot be loaded, or `out` holds something else.

    Example:
        >>> result = benchmark("random", quick=True)
        >>> sorted(result["seen"])[:2]
        ['equivalent_skill', 'matches']
    """
    scope, pool = _scope(quick, headline), check_bool("pool", pool)
    names, path = _check_names(agents, pool), None if out is None else check_path("out", out)
    count, version = check_int("processes", processes, 1, MAX_THREADS), _version(protocol, path)
    rivals = [] if pool else list(itertools.combinations(names, 2))
    planner, teams = _first_plan if version == 1 else _second_plan, parse_teams(mode, team_size)
    plan = planner(names, rivals, scope, arena, rules, teams)
    players = [resolve_agent(name) for name in names]
    cards = [tracks.card_of(player) for player in players]
    versions = {"package": VERSION, "protocol": version, "bots": BOT_VERSION}
    header = {"format": FORMAT, "versions": versions, "quick": scope == QUICK, "pooled": pool}
    with workers(count, ray) as play:
        folder = None if path is None else _open_folder(path, header | plan.header, cards)
        if folder and folder.has_other_bots and (stored := folder.stored_result()):
            return stored
        if ray is None:
            _prepare(players, plan.arenas)
        with progress_bar("Playing") as progress:
            outcome = plan.rate(JobRunner(play, folder), progress)
    if folder and folder.began_with:
        header["began_with"] = folder.began_with
    document: Data = json.loads(json.dumps(_document(header, plan, cards, outcome)))
    if folder:
        heats = [summary.heat_maps(own) for own in outcome.entries]
        _write_files(folder, document, outcome, heats)  # first, as the samples may be interrupted
        if samples := _samples(plan, players, document):
            for sample in samples:
                folder.write(sample.file, sample.page)
            folder.write(files.REPORT, report_html(document, heats, samples))
    return document


def _scope(quick: object, headline: object) -> str:
    if check_bool("quick", quick) & check_bool("headline", headline):
        raise InputError("Ask for a quick benchmark or for the headline, not both.")
    return QUICK if quick else HEADLINE if headline else PROFILE


def _check_names(agents: Sequence[object], pool: bool) -> list[str]:
    names = [name_of(agent) for agent in agents]
    if not 1 + pool <= len(names) <= MAX_AGENTS:
        raise InputError(f"Give from {1 + pool} to {MAX_AGENTS} agents, not {len(names)}.")
    real = [os.path.realpath(model_file(name) or name) for name in names]
    if len(set(real)) < len(names):
        raise InputError("An agent is named twice.")
    return names


def _version(given: object, out: Path | None) -> int:
    if given is not None:
        return check_int("protocol", given, PROTOCOLS[0], LATEST)
    stored = files.stored_settings(out) if out else None
    return 1 if stored and stored["versions"]["protocol"] == 1 else LATEST


def _first_plan(
    names: list[str],
    rivals: list[tuple[str, str]],
    scope: str,
    arena: object,
    rules: object,
    teams: TeamRules | None,
) -> Plan:
    if scope == HEADLINE or arena is not None or rules is not None or teams:
        raise InputError("Protocol 1 has no choice of headline, arena or rules, and no teams.")
    rate = functools.partial(v1.rate, names, rivals, scope == QUICK)
    arenas = load_arenas([name for own in shared.ARENAS.values() for name in own])
    return Plan(rate, (v1.SKILLS[0], v1.SKILLS[-1]), {}, list(arenas))


def _second_plan(
    names: list[str],
    rivals: list[tuple[str, str]],
    scope: str,
    arena: object,
    rules: object,
    teams: TeamRules | None,
) -> Plan:
    header: Data = {"scope": scope, "outside_protocol": None} | (teams.as_data() if teams else {})
    if arena is None and rules is None:
        groups = v2_groups.team_groups(scope, teams) if teams else v2_groups.groups_of(scope)
    else:
        seen = v2_groups.seen_arenas(teams)
        chosen = seen if arena is None else _arena_names(arena)
        ruled = parse_rules(rules).with_teams(teams)
        groups = [v2_groups.custom_group(chosen, ruled, scope == QUICK)]
        digests = {own.name: own.digest for own in load_arenas(chosen)}
        header["outside_protocol"] = {"arenas": digests, "rules": ruled.as_data()}
    arenas = [arena_under(g.rules, own) for g in groups for own in load_arenas(g.arenas)]
    rate = functools.partial(rounds.rate, names, rivals, groups, scope)
    return Plan(
        rate,
        (ladder.LOWEST, ladder.HIGHEST),
        header,
        list(dict.fromkeys(arenas)),
        None if scope == QUICK else groups[0],
    )


def _arena_names(given: object) -> tuple[str, ...]:
    listed: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    for name in listed:
        check_path("A benchmark's arena", name)
    return tuple(expand_names(map(os.fsdecode, listed)))


def _open_folder(path: Path, header: Data, cards: list[Data]) -> files.Folder:
    agents = [{key: card[key] for key in tracks.IDENTITY} for card in cards]
    folder = files.Folder(path, json.loads(json.dumps(header | {"agents": agents})))
    if folder.began_with:
        began = f"{path} began with bot version {folder.began_with['bots']}"
        if folder.stored_result():
            print(f"{began}. This is its result, of the agents as they were then.", file=sys.stderr)
        elif header["versions"]["protocol"] > 1:
            raise InputError(f"{began}, whose higher skills were others. Choose a new folder.")
        else:
            print(f"{began}. Skills 1 to 5 are as strong now, so it goes on.", file=sys.stderr)
    elif any((path / files.SHARDS).iterdir()):
        print(f"Reusing the finished shards in {path}", file=sys.stderr)
    return folder


def _prepare(players: Sequence[Agent], arenas: Sequence[Arena]) -> None:
    """Compile, and find the arenas' routes, once for all the processes."""
    precompile(match_warm_ups(players, arenas))
    ArenaTables(arenas)


def _document(header: Data, plan: Plan, cards: list[Data], outcome: summary.Outcome) -> Data:
    results = [card | own for card, own in zip(cards, outcome.results, strict=True)]
    return {
        **header,
        **plan.header,
        **_leading_result(results, header["pooled"], plan.ends),
        "agents": results,
        "bots": outcome.bots,
        "rivalries": summary.rivalries(outcome.rivalries),
    }


def _leading_result(results: list[Data], pool: bool, ends: tuple[float, float]) -> Data:
    """That of the only agent, of the pool, or of the best agent."""
    groups = rated_groups(results[0])
    blank = dict.fromkeys(shared.ARENAS)
    if pool:
        pooled = {group: summary.pooled([r[group] for r in results], *ends) for group in groups}
        return {"agent": "pooled"} | blank | pooled
    first = CUSTOM if CUSTOM in groups else SEEN
    key = "rating" if "rating" in results[0][first] else "equivalent_skill"
    best = max(results, key=lambda result: result[first][key])
    return {"agent": best["agent"]} | blank | {group: best[group] for group in groups}


def _samples(plan: Plan, players: list[Agent], document: Data) -> list[SampleMatch]:
    """They are the best agent's, or in a pool the first's."""
    if plan.shown is None:
        return []
    agent = next((own for own in players if own.name == document["agent"]), players[0])
    return sample_matches(agent, plan.shown, document[plan.shown.name]["equivalent_skill"])


def _write_files(
    folder: files.Folder, document: Data, outcome: summary.Outcome, heats: list[Heat]
) -> None:
    played = [*itertools.chain(*outcome.entries), *outcome.others, *outcome.rivalries]
    folder.write(files.MATCHES, files.matches_csv(played))
    folder.write(files.REPORT, report_html(document, heats))
    folder.write(files.RESULT, json.dumps(document, indent=2) + "\n")
