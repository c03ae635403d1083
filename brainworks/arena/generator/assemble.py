"""Runs the generator's stages, and starts afresh until a draft passes every check."""

import itertools
from dataclasses import replace
from typing import Any

from brainworks.arena.generator.balconies import build_balconies
from brainworks.arena.generator.bases import add_flag, open_to_the_east, with_crossings
from brainworks.arena.generator.cover import add_cover, add_dais
from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.items import CrowdedError, add_items
from brainworks.arena.generator.layout import FloorPlan, Room, draw_layout
from brainworks.arena.generator.rng import HashRng
from brainworks.arena.generator.settings import GeneratorSettings
from brainworks.arena.generator.shell import build_shell, flood
from brainworks.arena.generator.teleporters import add_teleporters


def generate(settings: GeneratorSettings) -> dict[str, Any]:
    """Return what an arena file would hold, apart from its `format`."""
    drafts = (_attempt(settings, number) for number in itertools.count())
    draft = next(draft for draft in drafts if draft)
    if settings.water:
        flood(draft, settings.water)
    heading = {"name": settings.name} | ({"symmetry": "mirror"} if settings.flags else {})
    return heading | {key: value for key, value in draft.entries.items() if value}


def _attempt(settings: GeneratorSettings, number: int) -> Draft | None:
    keys = settings.seed, settings.size, settings.difficulty_percent, number
    if settings.flags:  # each half is a size smaller
        return _half(HashRng(*keys, 1), replace(settings, size=max(1, settings.size - 1)))
    rng = HashRng(*keys)
    layout = draw_layout(rng, settings)
    return _furnished(rng, settings, layout, []) if layout else None


def _half(rng: HashRng, settings: GeneratorSettings) -> Draft | None:
    plan = draw_layout(rng, settings)
    crossed = plan and with_crossings(rng, plan)
    draft = crossed and _furnished(rng, settings, *crossed)
    if not draft:
        return None
    open_to_the_east(draft)
    return draft


def _furnished(
    rng: HashRng, settings: GeneratorSettings, layout: FloorPlan, crossings: list[Room]
) -> Draft | None:
    draft = Draft()
    build_shell(draft, rng, layout)
    build_balconies(draft, rng, settings, layout)
    dais = add_dais(draft, rng, layout.rooms[0])
    add_teleporters(draft, rng, settings, layout)
    add_cover(draft, rng, settings, layout)
    if not draft.is_connected():
        return None
    try:
        if crossings:
            draft.kept_clear.update([dais] if dais else [])
            add_flag(draft, crossings)
        add_items(draft, rng, settings, layout, dais)
    except CrowdedError:
        return None
    return draft
