"""The scoreboard and the list of keys, over a darkened picture."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from brainworks.sim import events
from brainworks.view.palette import SEAT_COLOURS, seat_colours
from brainworks.view.play.cues import text_scale
from brainworks.view.render.text import WHITE, Colour, Image, draw_text
from brainworks.view.scene.scene import Scene, teams_by_seat

FAINT: Final = (170, 180, 200)
NAME_LENGTH: Final = 24  # characters
LINE: Final = 11  # pixels at scale 1, as are the columns, which are measured from the middle
NAMES, NUMBERS = -150, (50, 100, 150)
HELP: Final = (
    "W A S D move   space jump   C crouch   shift walk",
    "mouse look and fire   1-9 or wheel weapon   E use",
    "tab scores   P pause   esc quit",
)


class Scoreboard:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.scores, self.frags, self.deaths = np.zeros((3, len(names)), int)
        self._colours: Sequence[Colour] = SEAT_COLOURS
        self._teams: list[int] | None = None  # by seat
        self._team_scores: list[int] = []

    def note(self, scene: Scene) -> None:
        self.scores[:] = scene.players["score"]
        self._colours, self._teams = seat_colours(scene), teams_by_seat(scene)
        self._team_scores = scene.teams["score"].tolist()
        sides = self._teams or range(len(self.names))
        for death in scene.events[scene.events["kind"] == events.DEATH]:
            self.deaths[death.target] += 1
            if death.actor >= 0 and sides[death.actor] != sides[death.target]:
                self.frags[death.actor] += 1

    def rows(self) -> list[tuple[int, int, int, int]]:
        """Return each seat with its score, frags and deaths, the leader first."""
        seats = np.argsort(-self.scores, kind="stable").tolist()
        return [(s, int(self.scores[s]), int(self.frags[s]), int(self.deaths[s])) for s in seats]

    def verdict(self, seat: int) -> str:
        scores, side = (
            (self._team_scores, self._teams[seat]) if self._teams else (self.scores, seat)
        )
        lead = scores[side] - np.delete(scores, side).max()
        return "You win" if lead > 0 else "You lose" if lead < 0 else "A draw"

    def draw(self, image: Image, title: str) -> None:
        scale, middle = text_scale(image), image.shape[1] // 2
        lines = len(self.names) + len(HELP) + 5
        top = (len(image) - lines * LINE * scale) // 2
        ys = [top + LINE * scale * line for line in range(lines)]
        image //= 3
        draw_text(image, title, middle, ys[0], WHITE, 2 * scale, "centre")
        table = [(FAINT, "", ("score", "frags", "deaths"))]
        for seat, score, frags, deaths in self.rows():
            numbers = str(score), str(frags), str(deaths)
            table.append((self._colours[seat], self.names[seat][-NAME_LENGTH:], numbers))
        for y, (ink, name, cells) in zip(ys[3:], table, strict=False):
            draw_text(image, name, middle + NAMES * scale, y, ink, scale)
            for x, cell in zip(NUMBERS, cells, strict=True):
                draw_text(image, cell, middle + x * scale, y, ink, scale, "right")
        for y, words in zip(ys[-len(HELP) :], HELP, strict=True):
            draw_text(image, words, middle, y, FAINT, scale, "centre")
