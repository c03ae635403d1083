"""The words beside the map: what a player knows of its enemies, and what a bot is planning."""

import functools
import math
from typing import Final

from brainworks.arena.kinds import KIND_NAMES
from brainworks.core.jit.records import Records
from brainworks.view.mind import symbols
from brainworks.view.mind.canvas import MapCanvas, Picture, faded, pictures
from brainworks.view.mind.knowledge import ERROR_STEPS, MatchFrame, MatchInfo, of_seat
from brainworks.view.mind.legend import draw_legend
from brainworks.view.palette import INITIALS, seat_colours

HALF: Final = (320, 280)  # points; the size of the account, and of the legend
LEFT, RIGHT, TOP = 16.0, 306.0, 24.0
VALUES: Final = 80.0  # where the column of facts begins
LINE: Final = 21.0
PLANS_TOP: Final = 164.0
PLAN_ROW: Final = 24.0
TEXT_SIZE: Final = 15.0
HOWS: Final = ("in sight", "heard", "lost sight")


def draw_panel(
    size: tuple[int, int], match_info: MatchInfo, match_frame: MatchFrame, seat: int
) -> Picture:
    """The legend goes beside the account or below it, whichever leaves both larger."""
    width, height = size
    wide, tall = (min(width / (HALF[0] * n), height / (HALF[1] * (3 - n))) for n in (2, 1))
    scale = max(wide, tall)
    half = max(1, int(HALF[0] * scale)), max(1, int(HALF[1] * scale))
    canvas = MapCanvas.blank(half, scale, symbols.PAPER)
    _draw_account(canvas, match_info, match_frame, seat)
    panel = pictures.new("RGB", size, symbols.PAPER)
    panel.paste(canvas.finish())
    panel.paste(
        _legend(half, scale), (width - half[0], 0) if wide > tall else (0, height - half[1])
    )
    return panel


@functools.lru_cache(maxsize=4)
def _legend(size: tuple[int, int], scale: float) -> Picture:
    canvas = MapCanvas.blank(size, scale, symbols.PAPER)
    draw_legend(canvas, (LEFT, TOP))
    return canvas.finish()


def _draw_account(
    canvas: MapCanvas, match_info: MatchInfo, match_frame: MatchFrame, seat: int
) -> None:
    title = canvas.shortened(f"The mind of {match_info.names[seat]}", 20, RIGHT - LEFT)
    canvas.text((LEFT, TOP), title, seat_colours(match_frame.scene)[seat], 20)
    for row, (label, fact) in enumerate(facts(match_info, match_frame, seat).items()):
        y = TOP + 32 + LINE * row
        canvas.text((LEFT, y), label, symbols.GREY, TEXT_SIZE)
        words = canvas.shortened(fact, TEXT_SIZE, RIGHT - VALUES)
        canvas.text((VALUES, y), words, symbols.WHITE, TEXT_SIZE)
    options = of_seat(match_frame.knowledge.options, seat)
    if match_frame.knowledge.thoughts[seat].is_bot and (len(options) or match_info.mode != "ctf"):
        _draw_plans(canvas, options)


def facts(match_info: MatchInfo, match_frame: MatchFrame, seat: int) -> dict[str, str]:
    me, thought = match_frame.scene.players[seat], match_frame.knowledge.thoughts[seat]
    if me.dead:
        return {"Self": "dead"}
    told = {"Self": f"{me.health} health, {me.armor} armor", "Enemy": _enemies(match_frame, seat)}
    if thought.is_bot:
        error = math.hypot(thought.pitch_error, thought.yaw_error) / ERROR_STEPS
        told["Goal"] = _goal(match_info, thought)
        told["Aim"] = f"{match_info.aims[thought.aim]}, view off by {error:.1f}°"
    for rival in of_seat(match_frame.knowledge.rivals, seat):
        weapon = INITIALS[KIND_NAMES[rival.weapon]]
        stance = "press" if rival.pressing else "leave"
        told["Fight"] = f"{stance}: {rival.odds}% against {weapon} {rival.health}/{rival.armor}"
    return told


def _goal(match_info: MatchInfo, thought: Records) -> str:
    entities = match_info.arena.entities
    if 0 <= thought.goal_item < entities.item_count:
        return f"fetch {_item_name(entities.items[thought.goal_item].kind)}"
    return match_info.goals[int(thought.goal)]


def _enemies(match_frame: MatchFrame, seat: int) -> str:
    suspects = of_seat(match_frame.knowledge.suspects, seat)
    if not len(suspects):
        return "no idea where"
    first, age = suspects[0], max(match_frame.scene.time - int(suspects[0].noticed_at), 0) / 1000
    news = HOWS[first.how] if age < 1 else f"{HOWS[first.how]} {age:.0f} s ago"
    more = len(suspects) - 1
    return f"{news}, and {more} more" if more else f"{news}, health {first.health}?"


def _draw_plans(canvas: MapCanvas, options: Records) -> None:
    canvas.text((LEFT, PLANS_TOP), "Pickup plans", symbols.GREY, TEXT_SIZE)
    canvas.text((RIGHT, PLANS_TOP), "points a minute", symbols.GREY, 13, 1.0)
    merits = options["merit"].tolist()
    longest = max(map(abs, merits), default=0.0) or 1.0
    for row, (option, merit) in enumerate(zip(options, merits, strict=True)):
        y, ink = PLANS_TOP + PLAN_ROW * (row + 1), symbols.GREY if row else symbols.ROUTE
        end = LEFT + (RIGHT - LEFT) * abs(merit) / longest
        bar = faded(symbols.WRONG if merit < 0 else ink, 0.16 if row else 0.28)
        canvas.box((LEFT, y - 10.5), (end, y + 10.5), bar)
        words = canvas.shortened(_stops(option), 14, RIGHT - LEFT - 48)
        canvas.text((LEFT + 5, y), words, symbols.GREY if row else symbols.WHITE, 14)
        canvas.text((RIGHT - 4, y), f"{60 * merit:.1f}", ink, 14, 1.0)


def _stops(option: Records) -> str:
    """A long plan is told in the initials that the map uses."""
    stops, names = option.stops[: option.length], []
    for stop in stops:
        initials = INITIALS.get(KIND_NAMES[stop.kind]) if len(stops) > 1 else None
        names.append((initials or _item_name(stop.kind)) + "+" * bool(stop.others))
    return " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(names) or "fetch nothing"


def _item_name(kind: int) -> str:
    return KIND_NAMES[kind].replace("_", " ")
