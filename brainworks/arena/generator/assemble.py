"""Runs the generator's stages, and starts afresh until a draft passes every check."""

import itertools
from typing import Any

from brainworks.arena.generator.balconies import build_balconies
from brainworks.arena.generator.cover import add_cover, add_dais
from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.items import CrowdedError, add_items
from brainworks.arena.generator.layout import draw_layout
from brainworks.arena.generator.rng import HashRng
from brainworks.arena.generator.settings import GeneratorSettings
from brainworks.arena.generator.shell import build_shell
from brainworks.arena.generator.teleporters import add_teleporters


def generate(settings: GeneratorSettings) -> dict[str, Any]:
    """Return what an arena file would hold, apart from its `format`."""
    drafts = (_attempt(settings, number) for number in itertools.count())
    draft = next(draft for draft in drafts if draft)
    return {"name": settings.name} | {key: value for key, value in draft.entries.items() if value}


def _attempt(settings: GeneratorSettings, number: int) -> Draft | None:
    rng = HashRng(settings.seed, settings.size, settings.difficulty_percent, number)
    layout = draw_layout(rng, settings)
    if layout is None:
        return None
    draft = Draft()
    build_shell(draft, rng, layout)
    build_balconies(draft, rng, settings, layout)
    dais = add_dais(draft, rng, layout.rooms[0])
    add_teleporters(draft, rng, settings, layout)
    add_cover(draft, rng, settings, layout)
    if not draft.is_connected():
        return None
    try:
        add_items(draft, rng, settings, layout, dais)
    except CrowdedError:
        return None
    return draft
