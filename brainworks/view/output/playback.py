"""Shows a recorded or live match in a window, with a timeline and keys to steer it."""

from typing import Final

import numpy as np

from brainworks.core.clock import TICK_MS, TICKS_PER_SECOND
from brainworks.view.output.frames import VIEWS, Frames, FrameSettings, held_size
from brainworks.view.output.window import Window, pygame
from brainworks.view.render.text import GLYPH_HEIGHT, Image, draw_text, text_width

FPS: Final = 60  # at most
SPEEDS: Final = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
JUMP: Final = 5 * TICKS_PER_SECOND  # ticks
MAX_FRAME_MS: Final = 250  # a longer hitch is not made up for
BAR_HEIGHT: Final = 44  # pixels
TRACK_HEIGHT: Final = 8
MARGIN: Final = 8
PAPER, TRACK, PLAYED, FAINT = (10, 12, 18), (48, 56, 74), (90, 230, 160), (150, 162, 186)
KEYS: Final = (
    "SPACE PAUSE   LEFT/RIGHT SEEK   ,/. STEP   UP/DOWN SPEED   TAB PLAYER   V VIEW   ESC QUIT"
)
SEEKS: Final = {pygame.K_LEFT: -JUMP, pygame.K_RIGHT: JUMP}
STEPS: Final = {pygame.K_COMMA: -1, pygame.K_PERIOD: 1}
PACES: Final = {pygame.K_DOWN: -1, pygame.K_UP: 1}


class Playback:
    def __init__(self, frames: Frames, settings: FrameSettings, ticks: range) -> None:
        self.frames, self.settings, self.ticks = frames, settings, ticks
        self.tick, self.paused, self.speed = float(ticks.start), False, 1.0
        self.finished = False

    def run(self, title: str, stay: bool) -> None:
        """With `stay`, the window remains open at the end."""
        self.frames.draw(
            self.tick, self.settings
        )  # so that nothing compiles behind an empty window
        width, height = self.settings.size
        window, clock = Window(title, (width, height + BAR_HEIGHT)), pygame.Clock()
        try:
            shown = None
            while not (self.finished or window.dismissed):
                status = self.status()
                if shown is None or shown[0] != (self.tick, self.settings, status):
                    window.retitle(f"{title}: {status}")
                    shown = (self.tick, self.settings, status), self._picture()
                window.show(shown[1])
                self._advance(min(clock.tick(FPS), MAX_FRAME_MS), stay)
                for event in window.events():
                    self._obey(event)
        finally:
            window.close()

    def status(self) -> str:
        seat, view, _ = self.settings
        seconds, end = int(self.tick) / TICKS_PER_SECOND, self.ticks.stop / TICKS_PER_SECOND
        pace = f"{'paused' if self.paused else 'playing'} x{self.speed:g}"
        player = f"player {seat + 1}, {self.frames.timeline.match_info.names[seat]}"
        return f"{seconds:.{2 if self.paused else 0}f} of {end:g} s | {pace} | {view} | {player}"

    def _advance(self, elapsed_ms: int, stay: bool) -> None:
        if not self.paused:
            self._seek(self.tick + self.speed * elapsed_ms / TICK_MS)
            self.paused = self.tick == self.ticks.stop
            self.finished = self.paused and not stay

    def _seek(self, tick: float) -> None:
        self.tick = min(max(tick, self.ticks.start), self.ticks.stop)

    def _obey(self, event: pygame.Event) -> None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        dragged = event.type == pygame.MOUSEMOTION and event.buttons[0]
        if event.type == pygame.KEYDOWN:
            self._press_for_time(event.key)
            self._press_for_picture(event.key)
        elif event.type == pygame.WINDOWSIZECHANGED:
            self.settings = self.settings._replace(size=held_size((event.x, event.y - BAR_HEIGHT)))
        elif (clicked or dragged) and event.pos[1] >= self.settings.size[1]:
            self._seek(
                round(self.ticks.start + len(self.ticks) * event.pos[0] / self.settings.size[0])
            )

    def _press_for_time(self, key: int) -> None:
        if key == pygame.K_SPACE:
            self.paused = not self.paused
            if not self.paused and self.tick == self.ticks.stop:
                self._seek(self.ticks.start)
        elif key in SEEKS:
            self._seek(self.tick + SEEKS[key])
        elif key in STEPS:
            self.paused = True
            self._seek(int(self.tick) + STEPS[key])
        elif key in PACES:
            self.speed = SPEEDS[np.clip(SPEEDS.index(self.speed) + PACES[key], 0, len(SPEEDS) - 1)]
        elif key in (pygame.K_HOME, pygame.K_END):
            self._seek(self.ticks.start if key == pygame.K_HOME else self.ticks.stop)

    def _press_for_picture(self, key: int) -> None:
        seats = len(self.frames.timeline.match_info.names)
        if key == pygame.K_TAB:
            self.settings = self.settings._replace(seat=(self.settings.seat + 1) % seats)
        elif 0 <= key - pygame.K_1 < seats:
            self.settings = self.settings._replace(seat=key - pygame.K_1)
        elif key == pygame.K_v:
            following = (VIEWS.index(self.settings.view) + 1) % len(VIEWS)
            self.settings = self.settings._replace(view=VIEWS[following])
        elif key in (pygame.K_ESCAPE, pygame.K_q):
            self.finished = True

    def _picture(self) -> Image:
        width = self.settings.size[0]
        bar = np.full((BAR_HEIGHT, width, 3), PAPER, np.uint8)
        bar[:TRACK_HEIGHT] = TRACK
        played = (self.tick - self.ticks.start) / max(len(self.ticks), 1)
        bar[:TRACK_HEIGHT, : round(width * played)] = PLAYED
        status = self.status()
        scale = 2 if text_width(status, 2) < width - 2 * MARGIN else 1
        draw_text(bar, status, MARGIN, TRACK_HEIGHT + 5, scale=scale)
        draw_text(bar, KEYS, MARGIN, BAR_HEIGHT - GLYPH_HEIGHT - 4, FAINT)
        return np.concatenate([self.frames.draw(self.tick, self.settings), bar])
