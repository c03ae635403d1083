"""Runs the generator's stages, and starts afresh until a draft passes every check."""

import itertools
from typing import Any

from brainworks.arena.generator.balconies import build_balconies
from brainworks.arena.generator.cover import add_cover, add_dais
from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.items import CrowdedError, add_items
from brainworks.arena.generator.layout import draw_layout
from brainworks.arena.generator.rng import Dice
from brainworks.arena.generator.settings import Settings
from brainworks.arena.generator.shell import build_shell
from brainworks.arena.generator.teleporters import add_teleporters


def generate(settings: Settings) -> dict[str, Any]:
    """Return what an arena file would hold, apart from its `format`."""
    drafts = (_attempt(settings, number) for number in itertools.count())
    draft = next(draft for draft in drafts if draft)
    return {"name": settings.name} | {key: value for key, value in draft.entries.items() if value}


def _attempt(settings: Settings, number: int) -> Draft | None:
    dice = Dice(settings.seed, settings.size, settings.difficulty_percent, number)
    layout = draw_layout(dice, settings)
    if layout is None:
        return None
    draft = Draft()
    build_shell(draft, dice, layout)
    build_balconies(draft, dice, settings, layout)
    dais = add_dais(draft, dice, layout.rooms[0])
    add_teleporters(draft, dice, settings, layout)
    add_cover(draft, dice, settings, layout)
    if not draft.is_connected():
        return None
    try:
        add_items(draft, dice, settings, layout, dais)
    except CrowdedError:
        return None
    return draft
