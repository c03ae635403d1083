"""What a page holds: the arena, the models, the ticks, and the words and colours for them."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena import kinds
from brainworks.arena.model import Arena
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.records import Records
from brainworks.core.system.progress import PATIENCE, progress_bar
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.events import CAUSE_NAMES, EVENT_NAMES
from brainworks.view import palette
from brainworks.view.geometry import models
from brainworks.view.geometry.mesh import LOOK_COUNT, Mesh
from brainworks.view.geometry.meshing import FLAT, scenery_of
from brainworks.view.mind.knowledge import MatchFrame, MatchTimeline
from brainworks.view.render.lighting import lighting_of
from brainworks.view.web.archive import Archive

EVERY_TICK: Final = (
    *("players", "movers", "turns", "drops", "missiles", "events", "teams"),
    *("thoughts", "suspects", "known_flags"),
)
NOW_AND_THEN: Final = ("routes", "options", "rivals", "guesses")  # plans, which change slowly
PLAN_TICKS: Final = 4
MODELS: Final = ("TORSO", "LEG", "FLASH", "ROCKET", "GRENADE", "BOLT", "FLAG", "STAND")


def add_arena(archive: Archive, arena: Arena) -> None:
    scenery, lighting, entities = scenery_of(arena), lighting_of(arena), arena.entities
    _add_mesh(archive, "arena", scenery.mesh)
    _add_mesh(archive, "model", models.models())
    archive.add("surfaces", {"look": scenery.surfaces["look"]})
    archive.add("regions", lighting.regions)
    archive.add("texels", {"light": np.asarray(lighting.texels)})
    archive.add("spots", entities.items[: entities.item_count][["origin", "kind", "carrier"]])
    archive.add("parts", entities.placement.parts[: entities.mover_count][["offset"]])


def _add_mesh(archive: Archive, name: str, mesh: Mesh) -> None:
    tables: Any = mesh
    archive.add(f"{name}_corners", tables.corners)
    archive.add(f"{name}_faces", tables.faces[["first", "count", "paint", "finish", "surface"]])
    archive.add(f"{name}_groups", tables.groups[["first", "count", "mover"]])


def read_frames(timeline: MatchTimeline, ticks: range) -> list[MatchFrame]:
    match_frames = []
    with progress_bar("Gathering the match", PATIENCE) as progress:
        for tick in ticks:
            progress((tick - ticks.start) / len(ticks))
            match_frames.append(timeline.frame_at(tick))
    return match_frames


def add_ticks(archive: Archive, match_frames: list[MatchFrame]) -> None:
    ticks = [scene._asdict() | knowledge._asdict() for scene, knowledge in match_frames]
    for name in EVERY_TICK + NOW_AND_THEN:
        kept = [tick[name] for tick in ticks[:: PLAN_TICKS if name in NOW_AND_THEN else 1]]
        counts = np.array([len(rows) for rows in kept])
        archive.add(name, _joined(kept), lag=max(1, int(np.bincount(counts).argmax())))
        archive.add(f"{name}_starts", {"row": np.append(0, counts.cumsum())})
    times = np.array([tick["time"] for tick in ticks], np.int32)[:, None]
    expected = np.array([tick["expected"] for tick in ticks])
    archive.add("items", _changes(np.array([tick["items"] for tick in ticks])))
    archive.add("expected", _changes(np.where(expected > times, expected, 0)))


def _joined(parts: list[Records]) -> Records:
    return np.frombuffer(b"".join(rows.tobytes() for rows in parts), parts[0].dtype)


def _changes(values: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """From [ticks, slots], list each slot's first value and every later change."""
    changed = np.ones(values.shape, bool)
    changed[1:] = values[1:] != values[:-1]
    slots, ticks = np.nonzero(changed.T)
    return {"slot": slots, "tick": ticks, "value": values[ticks, slots]}


def vocabulary(first: MatchFrame) -> dict[str, Any]:
    items = [
        {
            "name": name.replace("_", " "),
            "initials": palette.INITIALS.get(name, ""),
            "big": kind in kinds.BIG_ITEMS or bool(kinds.KINDS[kind].family == kinds.POWERUP),
        }
        for kind, name in enumerate(kinds.KIND_NAMES)
    ]
    weapons = [
        {"name": name, "colour": colour, "reach": float(weapon.reach)}
        for name, colour, weapon in zip(
            kinds.WEAPON_NAMES, palette.WEAPON_COLOURS, WEAPONS, strict=True
        )
    ]
    return {
        "tickMs": TICK_MS,
        "planTicks": PLAN_TICKS,
        "items": items,
        "weapons": weapons,
        "events": EVENT_NAMES,
        "causes": [name.replace("_", " ") for name in CAUSE_NAMES],
        "models": {name.lower(): getattr(models, name) for name in MODELS},
        "looks": [FLAT[look][1] for look in range(LOOK_COUNT)],
        "seatColours": palette.seat_colours(first.scene),
        "teamColours": palette.TEAM_COLOURS,
        "powerupColours": palette.POWERUP_COLOURS,
        "sky": palette.SKY_COLOUR,
    }
