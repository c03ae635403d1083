"""The crosshair, the player's own figures, the scores and the latest deaths."""

from collections.abc import Sequence
from typing import Any, Final

from brainworks.arena import kinds
from brainworks.arena.modes import TEAM_NAMES
from brainworks.sim import events
from brainworks.sim.status import FLAG_STATES, ON_STAND
from brainworks.view import palette
from brainworks.view.render.text import WHITE, Colour, Image, draw_text, text_width
from brainworks.view.scene.recent_events import RecentEvent
from brainworks.view.scene.scene import Scene

GREY: Final = (196, 202, 212)
ALARM: Final = (255, 84, 70)
LOW_HEALTH: Final = 30
HIT_MS: Final = 150  # for which the crosshair shows a hit
ROWS_A_SCALE: Final = 360  # pixels of height for each step in the size of text
FLAG_NEWS: Final = dict(
    zip(events.FLAG_EVENTS, ("taken", "dropped", "returned", "captured"), strict=True)
)
MIN_WIDTH: Final = 240  # pixels; a narrower picture has only a crosshair


def draw_hud(
    image: Image, scene: Scene, seat: int, news: list[RecentEvent], names: Sequence[str]
) -> None:
    me, unit = scene.players[seat], max(1, round(image.shape[0] / ROWS_A_SCALE))
    if not me.dead:
        hits = (event for event in news if event.kind == events.DAMAGE and event.age < HIT_MS)
        _crosshair(image, unit, any(hit.actor == seat != hit.target for hit in hits))
    if image.shape[1] >= MIN_WIDTH * unit:
        called = [*names, *(f"player {n + 1}" for n in range(len(names), len(scene.players)))]
        _gauges(image, unit, me)
        _scores(image, unit, scene, seat, called)
        _news(image, unit, news, seat, called)
        if len(scene.teams):
            _teams(image, unit, scene, seat)


def _box(image: Image, x: int, y: int, width: int, height: int) -> Image:
    return image[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]


def _panel(image: Image, x: int, y: int, width: int, height: int) -> None:
    box = _box(image, x, y, width, height)
    box[:] = (box >> 2) + (box >> 3) + 6


def _crosshair(image: Image, unit: int, hit: bool) -> None:
    x, y = image.shape[1] // 2, image.shape[0] // 2
    for shift, colour in (1, (20, 20, 20)), (0, ALARM if hit else WHITE):
        for start in -7 * unit, 4 * unit:
            _box(image, x + start + shift, y + shift, 4 * unit, unit)[:] = colour
            _box(image, x + shift, y + start + shift, unit, 4 * unit)[:] = colour


def _gauges(image: Image, unit: int, me: Any) -> None:
    health = palette.HEALTH_COLOUR if me.health > LOW_HEALTH else ALARM
    _gauge(image, unit, 8 * unit, "health", max(me.health, 0), health)
    _gauge(image, unit, 78 * unit, "armor", me.armor, palette.ARMOR_COLOUR)
    weapon = kinds.WEAPON_NAMES[me.weapon].split("_")[0]
    rounds = None if me.weapon == kinds.GAUNTLET else me.ammo
    _gauge(
        image, unit, image.shape[1] - 74 * unit, weapon, rounds, palette.WEAPON_COLOURS[me.weapon]
    )
    held = [index for index in range(kinds.POWERUP_COUNT) if me.powerups >> index & 1]
    for line, powerup in enumerate(held):
        name, y = (
            kinds.POWERUP_NAMES[powerup].replace("_", " "),
            image.shape[0] - (58 + 10 * line) * unit,
        )
        draw_text(image, name, 9 * unit, y, palette.POWERUP_COLOURS[powerup], unit)


def _gauge(image: Image, unit: int, x: int, title: str, value: int | None, colour: Colour) -> None:
    y = image.shape[0] - 44 * unit
    _panel(image, x, y, 66 * unit, 36 * unit)
    draw_text(image, title, x + 4 * unit, y + 4 * unit, GREY, unit, shadow=False)
    draw_text(
        image, "-" if value is None else str(value), x + 4 * unit, y + 14 * unit, colour, 2 * unit
    )
    filled = 58 * unit * min(int(value or 0), 200) // 200
    _box(image, x + 4 * unit, y + 31 * unit, 58 * unit, 2 * unit)[:] = 70
    _box(image, x + 4 * unit, y + 31 * unit, filled, 2 * unit)[:] = colour


def _scores(image: Image, unit: int, scene: Scene, seat: int, names: list[str]) -> None:
    scores, left = scene.players["score"].tolist(), max(scene.time_limit - scene.time, 0) // 1000
    width = max(text_width(name[-20:], unit) for name in names) + 38 * unit
    x, right = image.shape[1] - width - 8 * unit, image.shape[1] - 12 * unit
    _panel(image, x, 8 * unit, width, (15 + 10 * len(scores)) * unit)
    draw_text(image, f"{left // 60}:{left % 60:02}", right, 12 * unit, GREY, unit, "right")
    for line, who in enumerate(sorted(range(len(scores)), key=lambda who: -scores[who])):
        y, colour = (23 + 10 * line) * unit, WHITE if who == seat else GREY
        _box(image, x + 4 * unit, y, 3 * unit, 7 * unit)[:] = palette.seat_colours(scene)[who]
        draw_text(image, names[who][-20:], x + 10 * unit, y, colour, unit)
        draw_text(image, str(scores[who]), right, y, colour, unit, "right")


def _teams(image: Image, unit: int, scene: Scene, seat: int) -> None:
    """Each team's score, and its flag's state in words."""
    for team, shown in enumerate(scene.teams):
        x, colour = image.shape[1] // 2 + (48 * team - 47) * unit, palette.TEAM_COLOURS[team]
        middle = x + 23 * unit
        _panel(image, x, 8 * unit, 46 * unit, 30 * unit)
        draw_text(image, str(shown.score), middle, 11 * unit, colour, 2 * unit, "centre")
        away = shown.has_flag and shown.state != ON_STAND
        words = FLAG_STATES[shown.state] if away else TEAM_NAMES[team]
        draw_text(image, words, middle, 28 * unit, WHITE if away else GREY, unit, "centre")
        if shown.carrier == seat:
            x, y = image.shape[1] // 2, image.shape[0] - 44 * unit
            draw_text(image, "you have the flag", x, y, colour, 2 * unit, "centre")


def _news(
    image: Image, unit: int, happened: list[RecentEvent], seat: int, names: list[str]
) -> None:
    deaths = [event for event in happened if event.kind == events.DEATH]
    for line, death in enumerate(deaths):
        killer = f"{names[death.actor]} > " if 0 <= death.actor != death.target else ""
        text = f"{killer}{names[death.target]} ({events.CAUSE_NAMES[death.what].replace('_', ' ')})"
        draw_text(image, text, 9 * unit, (12 + 10 * line) * unit, WHITE, unit)
    flags = [event for event in happened if event.kind in FLAG_NEWS]
    for line, event in enumerate(flags, len(deaths)):
        by = f" by {names[event.actor]}" if event.actor >= 0 else ""
        text = f"{TEAM_NAMES[event.what]} flag {FLAG_NEWS[event.kind]}{by}"
        colour = palette.TEAM_COLOURS[event.what]
        draw_text(image, text, 9 * unit, (12 + 10 * line) * unit, colour, unit)
    middle, height = image.shape[1] // 2, image.shape[0]
    for death in [death for death in deaths if death.actor == seat != death.target][-1:]:
        draw_text(
            image, f"fragged {names[death.target]}", middle, height // 6, WHITE, 2 * unit, "centre"
        )
    for pickup in [e for e in happened if e.kind == events.PICKUP and e.actor == seat][-1:]:
        name = kinds.KIND_NAMES[pickup.what].replace("_", " ")
        draw_text(image, name, middle, height - 60 * unit, WHITE, unit, "centre")
