"""The render modes. The renderer is loaded only when a first frame is asked for."""

import math
import sys
import time
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from brainworks.core.clock import TICK_MS, TICKS_PER_SECOND
from brainworks.core.errors import InputError, MissingExtraError
from brainworks.core.jit.first_run import precompile
from brainworks.engine.engine import Engine
from brainworks.view.render.text import Image
from brainworks.view.scene.scene import EFFECT_MS, Scene

if TYPE_CHECKING:
    from brainworks.view.output.window import Window

RECENT_TICKS: Final = EFFECT_MS // TICK_MS
WINDOW_WORLDS: Final = 4  # the first so many share the window


def agent_names(learners: int, name: str = "agent") -> list[str]:
    return [name] if learners == 1 else [f"{name}_{seat}" for seat in range(learners)]


class EnvRenderer:
    """Draws the learners' first-person views, as arrays or in a window."""

    def __init__(self, mode: str | None, size: tuple[int, int], learners: int) -> None:
        self.mode, self.size, self.learners = mode, size, learners
        self._recent: dict[int, deque[Scene]] = {}  # by world
        self._unseen = 0  # ticks since the last frame
        self._window: Window | None = None
        self._opened = False  # or tried to
        self._shown_at = -math.inf  # s

    def __reduce__(self) -> tuple[Any, ...]:
        return EnvRenderer, (self.mode, self.size, self.learners)

    def _note_tick(self, engine: Engine) -> None:
        """While frames are asked for, every tick is noted, so that no shot falls between two."""
        from brainworks.view.scene.capture import capture

        self._unseen += 1
        if self._unseen > RECENT_TICKS:
            self._recent.clear()
            engine.stop_watching(self._note_tick)
        for world, scenes in self._recent.items():
            scenes.append(capture(engine, world))

    def forget(self, worlds: Iterable[int]) -> None:
        for world in self._recent.keys() & worlds if self._recent else ():
            self._recent[world].clear()

    def frames(self, engine: Engine, opponents: Iterable[Sequence[str]]) -> list[Image]:
        """Draw each learner's view in the first worlds: as many as `opponents` has rows."""
        from brainworks.view.first_person import first_person_of
        from brainworks.view.precompile import CAPTURE_WARM_UP, FIRST_PERSON_WARM_UPS
        from brainworks.view.scene.capture import capture

        if self._note_tick not in engine.spectators:
            precompile([CAPTURE_WARM_UP, *FIRST_PERSON_WARM_UPS])
            engine.spectators += (self._note_tick,)
        frames, self._unseen = [], 0
        for world, names in enumerate(opponents):
            view = first_person_of(engine.tables.arenas[engine.state.worlds[world].rules.arena])
            scene, recent = (
                capture(engine, world),
                self._recent.setdefault(world, deque(maxlen=RECENT_TICKS)),
            )
            recent.extend([] if recent else [scene])
            players = (*agent_names(self.learners), *names)
            frames += [
                view.draw(scene, s, self.size, None, recent, players) for s in range(self.learners)
            ]
        return frames

    def show(self, engine: Engine, opponents: Sequence[Sequence[str]]) -> None:
        """Update the window, no faster than real time, unless there is none to be had."""
        shown = opponents[:WINDOW_WORLDS]
        if not self._opened:
            columns, rows = _grid(len(shown) * self.learners)
            self._opened, self._window = True, _open((self.size[0] * columns, self.size[1] * rows))
        if self._window is None:
            return
        due = self._shown_at + self._unseen / TICKS_PER_SECOND
        frame = _tiled(self.frames(engine, shown))
        time.sleep(max(due - time.monotonic(), 0.0))
        self._shown_at = time.monotonic()
        self._window.show(frame)
        if self._window.dismissed:
            self.close()

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
        self._window = None


def _open(size: tuple[int, int]) -> "Window | None":
    """Gymnasium's checker tries every mode, and must pass on a server too, so this never fails."""
    try:
        from brainworks.view.output.window import Window

        return Window("BrainWorks Arena", size)
    except (InputError, MissingExtraError) as error:
        print(f"brainworks: nothing will be shown. {error}", file=sys.stderr)
        return None


def _grid(count: int) -> tuple[int, int]:
    columns = math.ceil(math.sqrt(count))
    return columns, math.ceil(count / columns)


def _tiled(frames: list[Image]) -> Image:
    columns, _ = _grid(len(frames))
    padded = frames + [np.zeros_like(frames[0])] * (-len(frames) % columns)
    return np.vstack(
        [np.hstack(padded[at : at + columns]) for at in range(0, len(padded), columns)]
    )
