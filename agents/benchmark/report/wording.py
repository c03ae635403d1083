"""What a result means, in words: for the terminal and the web page alike."""

from typing import Final

from brainworks.agents.benchmark.protocol import HELD_OUT, SEEN, STYLED, Data
from brainworks.agents.benchmark.tracks import track_name
from brainworks.agents.benchmark.v2.groups import AD_HOC, CUSTOM, FREE_FOR_ALL, PROFILE, REAL_MAPS
from brainworks.bots.profile import PREFIX

GROUP_NAMES: Final = {
    SEEN: "seen arenas",
    HELD_OUT: "held-out arenas",
    STYLED: "held-out styles",
    FREE_FOR_ALL: "free-for-all",
    "rules_rockets": "rockets rules",
    "rules_instagib": "instagib rules",
    "rules_arena": "arena rules",
    REAL_MAPS: "real maps",
    AD_HOC: "ad hoc teamwork",
    CUSTOM: "your own choice",
}
GROUP_HINTS: Final = {
    SEEN: "those that anyone may train on",
    HELD_OUT: "eight that no agent may train on",
    STYLED: "campers, rushers and snipers",
    FREE_FOR_ALL: "against three bots at once",
    "rules_rockets": "only rocket launchers",
    "rules_instagib": "railguns that kill at one hit",
    "rules_arena": "every weapon, and no items",
    REAL_MAPS: "four of OpenArena's",
    AD_HOC: "beside campers, rushers and snipers",
    CUSTOM: "outside the protocol",
}
SCENE_NAMES: Final = {
    "timing": ("timing items", "share of the red armour and mega health"),
    "finding": ("finding a hidden enemy", "share of a minute left at the first hit"),
    "dodging": ("dodging rockets", "share of their damage avoided"),
    "weapon_choice": ("choosing a weapon", "damage, as a share of the right weapon's"),
    "declining": ("declining a lost fight", "share of ambushes survived"),
}
# The least shortfalls that are called weaknesses, if the intervals bear them out.
SKILL_GAP, SCENE_GAP = 0.5, 0.1
OUTSIDE: Final = "Outside the protocol: these figures cannot be compared with the leaderboard's."


def rated_groups(result: Data) -> list[str]:
    return [group for group in GROUP_NAMES if "equivalent_skill" in (result.get(group) or {})]


def with_interval(row: Data, key: str, interval: str, form: str) -> str:
    return f"{row[key]:{form}} ({row[interval][0]:{form}} to {row[interval][1]:{form}})"


def skill_text(result: Data) -> str:
    if "equivalent_skill" not in result:
        return ""
    low, high = result["skill_interval"]
    if result["off_ladder"] and (low == high or "rungs" not in result):
        return f"{result['off_ladder']} {result['equivalent_skill']:g}"
    return with_interval(result, "equivalent_skill", "skill_interval", ".2f")


def track_text(result: Data) -> str:
    if result["agent"].strip().lower().startswith(PREFIX):
        return "A bot is on no track."
    budget, taught = result.get("budget"), result["demonstrations"]
    observation = result.get("observation", result["track"])  # which is all that older ones have
    if budget is None or taught is None:
        return (
            f"Track: cannot be known. Its observation is {observation}, but only a run folder or "
            "its weights record a budget and a teacher."
        )
    name = track_name(budget, taught, result["observation"])
    return f"Track: {name}. It trained for {result['training_ticks']:,} ticks."


def about(result: Data) -> str:
    forfeits = [f"{result['forfeits']} matches were forfeited."] * bool(result["forfeits"])
    return " ".join([track_text(result), *forfeits])


def notes(document: Data) -> list[str]:
    """Return what a reader must know of how the benchmark was played."""
    if document.get("outside_protocol"):
        return [OUTSIDE]
    if "mode" in document:
        size = document["team_size"]
        return [f"These skills are of {document['mode']}, {size} against {size}, and not of duels."]
    missing = document.get("scope") == PROFILE and not document["agents"][0][REAL_MAPS]
    return ["The real maps were left out, as OpenArena's are not installed."] * missing


def weak_groups(result: Data) -> list[str]:
    """Return those in which it is clearly below its own best arenas, the worst first."""
    if not result.get(SEEN):
        return []
    best = max((result[SEEN], result[HELD_OUT]), key=lambda own: own["equivalent_skill"])
    weak = [
        group
        for group in rated_groups(result)
        if result[group]["skill_interval"][1] < best["skill_interval"][0]
        and result[group]["equivalent_skill"] <= best["equivalent_skill"] - SKILL_GAP
    ]
    return sorted(weak, key=lambda group: result[group]["equivalent_skill"])


def weak_scenes(result: Data) -> list[str]:
    """Return those in which it is clearly below a bot of its own skill, the worst first."""
    scenes = result.get("scenes") or {}
    gaps = {name: own["peer_score"] - own["score"] for name, own in scenes.items()}
    clear = [name for name, own in scenes.items() if own["lead_interval"][1] < 0]
    return sorted((name for name in clear if gaps[name] >= SCENE_GAP), key=lambda name: -gaps[name])


def weaknesses(result: Data) -> list[str]:
    skills = [
        f"{GROUP_NAMES[group]}: skill {result[group]['equivalent_skill']:.1f}"
        for group in weak_groups(result)
    ]
    return skills + [
        f"{SCENE_NAMES[scene][0]}: {result['scenes'][scene]['score']:.0%}, "
        f"where a bot of its skill has {result['scenes'][scene]['peer_score']:.0%}"
        for scene in weak_scenes(result)
    ]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
