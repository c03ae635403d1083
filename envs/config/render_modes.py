"""The values of the `render_mode` option."""

from typing import Any

from brainworks.core.clock import TICKS_PER_SECOND

HUMAN, RGB_ARRAY = RENDER_MODES = "human", "rgb_array"


def render_metadata(ticks_per_step: int) -> dict[str, Any]:
    """Return an env's `metadata`. A frame a step plays in real time."""
    return {"render_modes": list(RENDER_MODES), "render_fps": TICKS_PER_SECOND / ticks_per_step}
