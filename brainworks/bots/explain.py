"""A bot's account of itself, as plain data: what it knows, and what it is doing and why."""

from typing import Any

from brainworks.arena.kinds import KIND_NAMES, WEAPON_NAMES
from brainworks.arena.level import NO_ITEM
from brainworks.bots.items.plan_search import Candidate, Comparison
from brainworks.bots.items.survey import NO_CLUSTER
from brainworks.bots.items.timing import expected_at, is_timed
from brainworks.bots.mind import ITEM, NO_ENEMY, Bot, uses
from brainworks.bots.tactics.fight_choice import win_chance
from brainworks.core.clock import NEVER
from brainworks.core.vec import Slot3, load
from brainworks.senses.percept import UNKNOWN, Enemy, Percept
from brainworks.sim.command import MESSAGE_NAMES

GOALS: tuple[str, ...] = (
    "idle",
    "item",
    "dropped item",
    "chase",
    "search",
    "roam",
    "button",
    "air",
)
GOALS += ("sweep", "retreat", "ambush", "rocket jump")
GOALS += ("take the flag", "carry the flag", "hide with the flag", "return the flag")
GOALS += ("seek a flag", "cut off the carrier", "guard the stand", "join a teammate")
AIMS: tuple[str, ...] = (
    "holding",
    "attacking",
    "suspecting",
    "strafe jumping",
    "travelling",
    "scouting",
)
AIMS += ("climbing out", "shooting a button", "watching a mover")
AIMS += ("pre-aiming", "shelling a corner", "sweeping", "rocket jumping")


def explain(bot: Bot) -> dict[str, Any]:
    mind, percept, me = bot.mind, bot.percept, bot.percept.me
    enemies = list(percept.enemies[: percept.enemy_count])
    tags = [enemy.tag for enemy in enemies]
    targeted = mind.focus.target != NO_ENEMY and mind.focus.target_tag in tags
    fetching = mind.goal.kind == ITEM
    believed = percept.opponents if mind.beliefs.started and not percept.alone else 0
    reasons = mind.pickup_plan.reasons
    plans = sorted(reasons.plans[: reasons.plan_count], key=lambda plan: -plan.merit)
    return {
        "time": int(percept.time) / 1000,
        "alive": not me.body.dead,
        "position": _point(me.body.origin),
        "health": int(me.health),
        "armor": int(me.armor),
        "weapon": WEAPON_NAMES[me.weapon],
        "enemies": [_enemy(enemy, percept.time) for enemy in enemies],
        "missiles": [
            {"weapon": WEAPON_NAMES[missile.weapon], "position": _point(missile.origin)}
            for missile in percept.missiles[: percept.missile_count]
        ],
        "items": [_item(bot, index) for index in range(bot.level.entities.item_count)],
        "target": tags.index(mind.focus.target_tag) if targeted else None,
        "aim": {"reason": AIMS[mind.aim.reason], "position": _point(mind.aim.point)},
        "purpose": GOALS[mind.purpose.kind],
        "goal": {
            "kind": GOALS[mind.goal.kind],
            "item": int(mind.goal.item_index) if fetching else None,
            "position": _point(mind.goal.place),
            "seconds": float(mind.travel.time_left),
        },
        "plans": [_plan(bot, reasons, plan) for plan in plans],
        "beliefs": [_belief(bot, slot) for slot in range(believed)],
        "fight": _fight(bot) if believed and uses(bot, mind.traits.fight_choice) else None,
        "role": MESSAGE_NAMES[mind.team_plan.role] if mind.team_plan.role else None,
    }


def _seat_of(percept: Percept, slot: int) -> int:
    if percept.in_team:
        return int(slot + (1 - percept.team.side) * percept.opponents)
    return int(slot + (slot >= percept.seat))


def _belief(bot: Bot, slot: int) -> dict[str, Any]:
    belief, now = bot.mind.beliefs.enemies[slot], bot.percept.time
    return {
        "seat": _seat_of(bot.percept, slot),
        "alive": bool(now >= belief.alive_at),
        "positions": [_point(particle.origin) for particle in belief.particles[: belief.count]],
        "health": float(belief.health),
        "armor": float(belief.armor),
        "weapons": {n: float(p) for n, p in zip(WEAPON_NAMES, belief.owns, strict=True) if p > 0},
    }


def _fight(bot: Bot) -> dict[str, Any]:
    fight = bot.mind.fight
    return {
        "rival": int(bot.mind.beliefs.rival),
        "chance": float(win_chance(bot)),
        "choice": "press" if fight.pressing else "leave",
        "in_cover": bool(bot.percept.time < fight.cover_until),
    }


def _point(slot: Slot3) -> tuple[float, ...]:
    return tuple(map(float, load(slot)))


def _enemy(enemy: Enemy, now: int) -> dict[str, Any]:
    return {
        "seat": None if enemy.who == UNKNOWN else int(enemy.who),
        "how": "seen" if enemy.in_sight else "heard" if enemy.heard else "remembered",
        "age": int(now - enemy.noticed_at) / 1000,
        "position": _point(enemy.origin),
        "health": float(enemy.health),
        "weapon": None if enemy.weapon == UNKNOWN else WEAPON_NAMES[enemy.weapon],
    }


def _item(bot: Bot, index: int) -> dict[str, Any]:
    spot, due = bot.level.entities.items[index], expected_at(bot, index)
    return {
        "kind": KIND_NAMES[spot.kind],
        "position": _point(spot.origin),
        "expected_in": None if due == NEVER else max(0, int(due - bot.percept.time)) / 1000,
        "timed": bool(is_timed(bot, bot.survey.items[index].cluster)),
    }


def _plan(bot: Bot, reasons: Comparison, plan: Candidate) -> dict[str, Any]:
    return {
        "stops": [_stop(bot, reasons, stop) for stop in plan.stops[: plan.length]],
        "score": float(plan.score),
        "seconds": float(plan.clock),
        "merit": float(plan.merit),
    }


def _stop(bot: Bot, reasons: Comparison, stop: int) -> list[str]:
    """Name the items at a stop."""
    if reasons.clusters[stop] == NO_CLUSTER:
        return [KIND_NAMES[reasons.drop_kinds[stop]]]
    names, index = [], bot.survey.clusters[reasons.clusters[stop]].first_item
    while index != NO_ITEM:
        names.append(KIND_NAMES[bot.level.entities.items[index].kind])
        index = bot.survey.items[index].next_item
    return names
