"""Shows a person what a bot in that seat would hear. It all comes from the seat's own knowledge."""

import math
from typing import Any, Final

import numpy as np

from brainworks.arena.kinds import KIND_NAMES
from brainworks.sim import events
from brainworks.view.mind.knowledge import HEARD, MatchFrame, MatchInfo, of_seat
from brainworks.view.render.text import Image, draw_text

SOUND_MS: Final = 1500  # for which a sound is shown
NEWS_MS: Final = 3000
MAX_NEWS: Final = 3
INK: Final = (255, 190, 70)
RING: Final = 0.2  # of the picture's height, from the crosshair
ARC: Final = 16.0  # degrees to each side
RANGES: Final = (math.inf, 800.0, 350.0)  # u; a sound gets an arc for each that it is within
STOREY: Final = 80.0  # u higher or lower, for a sound to be called so


def draw_sounds(image: Image, match_frame: MatchFrame, seat: int, yaw: float) -> None:
    """Arcs around the crosshair, with ahead at the top."""
    me, height = match_frame.scene.players[seat].origin, len(image)
    for suspect in of_seat(match_frame.knowledge.suspects, seat):
        age = match_frame.scene.time - suspect.noticed_at
        if suspect.how == HEARD and age < SOUND_MS:
            east, north, up = np.subtract(suspect.origin.item(), me.item())
            bearing = math.atan2(north, east) - math.radians(yaw)
            arcs = sum(math.hypot(east, north) < reach for reach in RANGES)
            for arc in range(arcs):
                _draw_arc(image, bearing, height * RING * (1 + 0.11 * arc), 1 - age / SOUND_MS)
            if abs(up) > STOREY:
                x, y = _around(image, np.array(bearing), height * RING * 0.75)
                words, scale = "above" if up > 0 else "below", text_scale(image)
                draw_text(image, words, int(x), int(y) - 3 * scale, INK, scale, "centre")


def text_scale(image: Image) -> int:
    return max(1, min(image.shape[0] // 270, image.shape[1] // 400))


def _around(image: Image, bearings: Any, radii: Any) -> tuple[Any, Any]:
    height, width = image.shape[:2]
    return width / 2 - radii * np.sin(bearings), height / 2 - radii * np.cos(bearings)


def _draw_arc(image: Image, bearing: float, radius: float, strength: float) -> None:
    bearings = bearing + np.radians(np.linspace(-ARC, ARC, round(2 * radius)))
    radii = radius + np.arange(0.0, len(image) / 110, 0.5)[:, None]
    x, y = (axis.astype(int) for axis in _around(image, bearings, radii))
    x = x.clip(0, image.shape[1] - 1)
    share = min(1.0, 1.5 * strength)
    image[y, x] = image[y, x] * (1 - share) + np.multiply(INK, share)


class ItemNews:
    """Pickups and respawns that changed what the player believes."""

    def __init__(self, match_info: MatchInfo, seat: int) -> None:
        self._kinds, self._seat = match_info.arena.entities.items["kind"], seat
        self._lines: list[tuple[int, str]] = []  # each after its time

    def note(self, before: MatchFrame, after: MatchFrame) -> None:
        now = after.scene.time
        was, due = (
            match_frame.knowledge.expected_by(self._seat) for match_frame in (before, after)
        )
        for event in after.scene.events:
            noisy = event.kind in (events.PICKUP, events.ITEM_RESPAWN) and event.target >= 0
            if noisy and event.actor != self._seat and was[event.target] != due[event.target]:
                name = KIND_NAMES[self._kinds[event.target]].replace("_", " ")
                self._lines.append(
                    (now, f"{name} {'taken' if due[event.target] > now else 'back'}")
                )
        self._lines = [line for line in self._lines[-MAX_NEWS:] if now - line[0] < NEWS_MS]

    def draw(self, image: Image) -> None:
        scale = text_scale(image)
        for row, (_, words) in enumerate(self._lines):
            draw_text(image, words, 6 * scale, len(image) // 2 + 10 * scale * row, INK, scale)
