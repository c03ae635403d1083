"""The view from a player's eye."""

from collections.abc import Sequence

import numpy as np

from brainworks.arena.model import Arena
from brainworks.view.scene import Scene
from brainworks.view.text import Image

DEFAULT_SIZE = (640, 360)


class FirstPerson:
    """It needs only the arena's name and tables, so `Arena(name, Tables(...))` will do."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena

    def draw(
        self,
        scene: Scene,
        seat: int,
        size: tuple[int, int] = DEFAULT_SIZE,
        view: tuple[float, float] | None = None,
        recent: Sequence[Scene] = (),
        names: Sequence[str] = (),
    ) -> Image:
        """Return a new picture, `size` being its width and height.

        `view` is a pitch and yaw to use in place of the player's. `recent` holds the whole ticks
        of the last `EFFECT_MS`, whose shots and explosions linger; it may include the scene's own.
        `names` are the players', for the scores.
        """
        return np.zeros((size[1], size[0], 3), np.uint8)
