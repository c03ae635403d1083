"""A result as tables of text, for the terminal and the report alike."""

from typing import Final, NamedTuple

from brainworks.agents.benchmark.protocol import ARENAS, HELD_OUT, SEEN, STYLED
from brainworks.agents.benchmark.shards import Data
from brainworks.arena.kinds import WEAPON_NAMES

GROUP_NAMES: Final = {SEEN: "seen arenas", HELD_OUT: "held-out arenas", STYLED: "held-out styles"}


class TextTable(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]


def _with_interval(row: Data, key: str, interval: str, form: str) -> str:
    return f"{row[key]:{form}} ({row[interval][0]:{form}} to {row[interval][1]:{form}})"


def _skill(result: Data) -> str:
    if result.get("off_ladder"):
        return f"{result['off_ladder']} {result['equivalent_skill']:g}"
    if "equivalent_skill" not in result:
        return ""
    return _with_interval(result, "equivalent_skill", "skill_interval", ".2f")


def _wins(row: Data) -> str:
    return _with_interval(row, "win_share", "win_share_interval", ".0%")


def overview(document: Data) -> list[TextTable]:
    players = [(result["agent"], result) for result in document["agents"]]
    players += [("pooled", document)] * document["pooled"]
    players += [(f"skill {name[-1]} bots", result) for name, result in document["bots"].items()]
    tables = []
    for group in ARENAS:
        ranked = sorted(((name, r[group]) for name, r in players), key=lambda p: -p[1]["rating"])
        rows = [
            [n, _skill(r), _with_interval(r, "rating", "rating_interval", ".0f")] for n, r in ranked
        ]
        tables.append(
            TextTable(f"On {GROUP_NAMES[group]}", ["Player", "Equivalent skill", "Rating"], rows)
        )
    duels = [
        [r["agent"], r["opponent"], GROUP_NAMES[r["group"]], _wins(r)]
        for r in document["rivalries"]
    ]
    return tables + [TextTable("Between agents", ["Agent", "Against", "On", "Wins"], duels)] * bool(
        duels
    )


def about(result: Data) -> str:
    facts = [f"Track: {result['track']}."]
    if result["training_steps"] is not None:
        facts += [f"Trained for {result['training_steps']} steps."]
    if result["demonstrations"] is not None:
        facts += [
            "It learned from demonstrations." if result["demonstrations"] else "No demonstrations."
        ]
    return " ".join(
        facts + [f"{result['forfeits']} matches were forfeited."] * bool(result["forfeits"])
    )


def opponents(result: Data) -> TextTable:
    rows = [
        [
            row["opponent"],
            name.removesuffix(" arenas").replace("held-out styles", "seen"),
            _wins(row),
            _with_interval(row, "mean_frags", "mean_frags_interval", ".1f"),
            f"{row['opponent_mean_frags']:.1f}",
        ]
        for group, name in GROUP_NAMES.items()
        for row in result[group]["opponents"]
    ]
    title = f"{result[SEEN]['opponents'][0]['matches']} duels against each bot"
    return TextTable(title, ["Against", "Arenas", "Wins", "Frags", "Theirs"], rows)


def play_style(result: Data) -> TextTable:
    players = {name: own for name, own in result["manner"].items() if own}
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
    return TextTable(
        "How they played on seen arenas. Weapons: share of frags / hits", ["", *players], rows
    )
