"""Arenas as rows of plain data: which there are, what each holds, and how it plays."""

import contextlib
from typing import Any

from brainworks.arena import generator
from brainworks.arena.bsp.archives import installed_maps
from brainworks.arena.library import arena_in_mode, builtin_names, has_flags, is_path, load_arena
from brainworks.arena.modes import FREE_FOR_ALL
from brainworks.bots.items.clusters import survey_arena
from brainworks.core.errors import InputError
from brainworks.core.io.files import as_path
from brainworks.core.io.toml_files import read_text
from brainworks.core.io.toml_lines import line_of
from brainworks.core.system.progress import progress_bar
from brainworks.core.vec import load, sub
from brainworks.diagnostics.arenas.audit import audit

Row = dict[str, Any]

BUILT_IN, GENERATED = "built-in", "generated"
PATIENCE = 3.0  # s before a progress bar appears


def available() -> list[Row]:
    sources = {name: str(file.path) for name, file in sorted(installed_maps().items())}
    hidden_by_ours = dict.fromkeys(builtin_names(), BUILT_IN)
    every = hidden_by_ours | sources | hidden_by_ours
    return [{"name": name, "source": source} for name, source in every.items()]


def with_flags(rows: list[Row]) -> list[Row]:
    kept = []
    with progress_bar("Looking for flags", PATIENCE) as progress:
        for done, row in enumerate(rows):
            progress(done / len(rows))
            with contextlib.suppress(InputError):
                kept += [row] * has_flags(load_arena(row["name"]))
    return kept


def describe(name: str, build: bool = False, mode: int = FREE_FOR_ALL) -> Row:
    """With `build`, also derive and cache all that playing in it needs."""
    arena = arena_in_mode(load_arena(name), mode)
    if build:
        survey_arena(arena)
    entities, root = arena.entities, arena.solids.nodes[0]
    return {
        "name": arena.name,
        "source": _source(name),
        "size": [round(side) for side in sub(load(root.high), load(root.low))],
        "spawns": int(entities.spawn_count),
        "items": int(entities.item_count),
    }


def check(name: str, minutes: float, seed: int, mode: int = FREE_FOR_ALL) -> Row:
    row = describe(name, True, mode)
    with progress_bar(f"Playing in {row['name']}", PATIENCE) as progress:
        found = audit(load_arena(name), minutes, seed, progress, mode)
    text = read_text(as_path(name)) if name.lower().endswith(".toml") else ""
    return row | {
        "least_frags": found.least_frags,
        "stuck_share": found.stuck_share,
        "map_death_share": found.map_death_share,
        "fetched": found.fetched,
        **({"capture_seconds": found.capture_seconds} if found.capture_seconds else {}),
        "faults": found.faults,
        "findings": [
            {"what": what, "line": line_of(what, text), "at": list(place), "fault": fault}
            for what, place, fault in [*found.bad_spawns, *found.missed_items]
        ],
    }


def _source(name: str) -> str:
    if name.lower() in builtin_names():
        return BUILT_IN
    if generator.is_generated(name):
        return GENERATED
    return name if is_path(name) else str(installed_maps()[name.lower()].path)
