"""A result as tables of text, for the terminal and the report alike."""

from typing import NamedTuple

from brainworks.agents.benchmark.protocol import ARENAS, STYLED, Data
from brainworks.agents.benchmark.report.wording import (
    GROUP_NAMES,
    SCENE_NAMES,
    capital,
    rated_groups,
    skill_text,
    with_interval,
)
from brainworks.arena.kinds import WEAPON_NAMES
from brainworks.bots.profile import parse_bot


class TextTable(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]


def _wins(row: Data) -> str:
    return with_interval(row, "win_share", "win_share_interval", ".0%")


def players_of(document: Data) -> list[tuple[str, Data]]:
    players = [(result["agent"], result) for result in document["agents"]]
    return players + [("pooled", document)] * document["pooled"]


def profiles(document: Data) -> TextTable:
    players, groups = players_of(document), rated_groups(document)
    title = "Equivalent skill, with 95% intervals"
    if len(players) == 1:
        own = players[0][1]
        rows = [
            [capital(GROUP_NAMES[g]), skill_text(own[g]), str(_matches(own[g]))] for g in groups
        ]
        return TextTable(title, ["", "Skill", "Matches"], rows)
    rows = [[name, *(skill_text(own[group]) for group in groups)] for name, own in players]
    return TextTable(title, ["Agent", *(capital(GROUP_NAMES[group]) for group in groups)], rows)


def _matches(result: Data) -> int:
    return sum(row["matches"] for row in result["opponents"])


def ratings(document: Data) -> list[TextTable]:
    bots = [(f"skill {name.partition(':')[2]} bots", own) for name, own in document["bots"].items()]
    tables = []
    for group in filter(document.get, ARENAS if bots else ()):  # teams have no Elo scale
        players = [(name, result[group]) for name, result in (*players_of(document), *bots)]
        rows = [
            [name, skill_text(own), with_interval(own, "rating", "rating_interval", ".0f")]
            for name, own in sorted(players, key=lambda player: -player[1]["rating"])
        ]
        headers = ["Player", "Equivalent skill", "Rating"]
        tables.append(TextTable(f"On {GROUP_NAMES[group]}", headers, rows))
    return tables


def rivalries(document: Data) -> list[TextTable]:
    rows = [
        [row["agent"], row["opponent"], GROUP_NAMES[row["group"]], _wins(row)]
        for row in document["rivalries"]
    ]
    return [TextTable("Between agents", ["Agent", "Against", "On", "Wins"], rows)] * bool(rows)


def scenes(result: Data) -> list[TextTable]:
    if not result.get("scenes"):
        return []
    bots = list(next(iter(result["scenes"].values()))["bots"])
    rows = [
        [
            capital(SCENE_NAMES[name][0]),
            with_interval(own, "score", "score_interval", ".0%"),
            *(f"{score:.0%}" for score in own["bots"].values()),
        ]
        for name, own in result["scenes"].items()
    ]
    return [TextTable("Scenes", ["", "Agent", *bots], rows)]


def opponents(result: Data) -> TextTable:
    groups = [group for group in GROUP_NAMES if group == STYLED or group in rated_groups(result)]
    rows = [
        [
            row["opponent"],
            GROUP_NAMES[group],
            str(row["matches"]),
            _wins(row),
            with_interval(row, "mean_frags", "mean_frags_interval", ".1f"),
            f"{row['opponent_mean_frags']:.1f}",
        ]
        for group in filter(result.get, groups)
        for row in result[group]["opponents"]
    ]
    headers = ["Against", "Group", "Matches", "Wins", "Frags", "Theirs"]
    return TextTable("Matches against each bot", headers, rows)


def play_style(result: Data, most_bots: int | None = None) -> list[TextTable]:
    """Show the bots nearest to the agent. There is no table if every match was forfeited."""
    skill = result[rated_groups(result)[0]]["equivalent_skill"]
    bots = [name for name in result["manner"] if name != "agent"]
    shown = [
        "agent",
        *sorted(bots, key=lambda name: abs(parse_bot(name).skill - skill))[:most_bots],
    ]
    players = {name: own for name, own in result["manner"].items() if own and name in shown}
    rows = [
        [label, *(format(own[key], form) for own in players.values())]
        for label, key, form in (
            ("Speed, u/s", "speed", ".0f"),
            ("Shots that hit", "accuracy", ".0%"),
            ("Big items taken", "item_control", ".0%"),
        )
    ]
    for weapon in WEAPON_NAMES:
        uses = [own["weapons"].get(weapon) for own in players.values()]
        cells = [f"{use['frag_share']:.0%} / {use['accuracy']:.0%}" if use else "-" for use in uses]
        rows += [[weapon.replace("_", " ").capitalize(), *cells]] * any(uses)
    title = "How they played. Weapons: share of frags / hits"
    return [TextTable(title, ["", *players], rows)] * bool(players)
