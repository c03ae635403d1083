"""The loop of a match that a person plays: steady ticks, and as many pictures as can be."""

from collections import deque
from typing import Final, Protocol

from brainworks.core.clock import TICK_MS
from brainworks.sim.combat.weapons import is_loaded
from brainworks.sim.command import Command
from brainworks.sim.status import Status
from brainworks.view.first_person import FirstPerson
from brainworks.view.mind.knowledge import MatchFrame, MatchInfo
from brainworks.view.output.window import Window, pygame
from brainworks.view.play.boards import Scoreboard
from brainworks.view.play.controls import InputControls
from brainworks.view.play.cues import ItemNews, draw_sounds, text_scale
from brainworks.view.render.text import Image, draw_text
from brainworks.view.scene.scene import EFFECT_MS, between

SEAT: Final = 0
FPS: Final = 125  # at most
IDLE_FPS: Final = 20
MAX_FRAME_MS: Final = 200  # after a longer hitch the game slows down, and does not leap ahead
TITLE: Final = "BrainWorks Arena"


class PlayableMatch(Protocol):
    match_info: MatchInfo
    now: MatchFrame

    @property
    def over(self) -> bool: ...
    def command(self, seat: int) -> Command: ...
    def status(self, seat: int) -> Status: ...
    def step(self) -> None: ...


class GameLoop:
    def __init__(
        self, match: PlayableMatch, controls: InputControls, size: tuple[int, int]
    ) -> None:
        self.match, self.controls, self.size = match, controls, size
        self.scoreboard, self._news = (
            Scoreboard(match.match_info.names),
            ItemNews(match.match_info, SEAT),
        )
        self.paused, self.finished = True, False
        self._eye = FirstPerson(match.match_info.arena)
        self._recent = deque([match.now.scene] * 2, maxlen=EFFECT_MS // TICK_MS + 1)
        self._owed = 0  # ms of play since the last tick

    def run(self) -> None:
        self.picture()  # so that nothing compiles behind an empty window
        self._tick()
        window, clock, held = Window(TITLE, self.size), pygame.Clock(), False
        try:
            while not (self.finished or window.dismissed):
                elapsed = min(clock.tick(FPS if self._running else IDLE_FPS), MAX_FRAME_MS)
                for event in window.events():
                    self._obey(event)
                self.advance(elapsed)
                if held != self._running:
                    held = self._running
                    window.hold_mouse(held)
                window.show(self.picture())
                played = f"{self.match.now.scene.time // 1000} s played"
                window.retitle(f"{TITLE}: {self._heading() or played}")
        finally:
            window.close()

    def advance(self, elapsed_ms: int) -> None:
        self._owed += elapsed_ms * self._running
        while self._owed >= TICK_MS and self._running:
            self._owed -= TICK_MS
            self._tick()

    def picture(self) -> Image:
        """Bodies are shown between the last two ticks, but the view already follows the mouse."""
        now, names = self.match.now, self.match.match_info.names
        me, share = now.scene.players[SEAT], min(self._owed / TICK_MS, 1.0)
        scene = between(self._recent[-2], now.scene, share if self._running else 1.0)
        view = None if me.dead else self.controls.view(float(me.pitch), float(me.yaw))
        image = self._eye.draw(scene, SEAT, self.size, view, self._recent, names)
        if self._heading() or self.controls.wants("scores"):
            self.scoreboard.draw(image, self._heading() or "Scores")
        elif view is None:
            x, y = self.size[0] // 2, self.size[1] * 2 // 3
            draw_text(image, "Fire to respawn", x, y, scale=text_scale(image), align="centre")
        else:
            draw_sounds(image, now, SEAT, view[1])
            self._news.draw(image)
        return image

    @property
    def _running(self) -> bool:
        return not (self.paused or self.match.over)

    def _heading(self) -> str:
        if self.match.over:
            return self.scoreboard.verdict(SEAT)
        return "Click to play" if self.paused else ""

    def _tick(self) -> None:
        match, before, me = self.match, self.match.now, self.match.status(SEAT)
        usable = [w for w in range(len(me.owns)) if me.owns[w] and is_loaded(me, w)]
        self.controls.give(match.command(SEAT), int(me.selected), usable)
        match.step()
        self._recent.append(match.now.scene)
        self._news.note(before, match.now)
        self.scoreboard.note(match.now.scene)

    def _obey(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_ESCAPE:
            self.finished = True
        elif key == pygame.K_p or event.type == pygame.WINDOWFOCUSLOST:
            self.paused = not self.paused or key is None
            self.controls.let_go()
        elif self._running:
            self.controls.obey(event)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self.paused = False
