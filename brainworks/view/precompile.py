"""Warm-ups for the first run: each compiles one kind of picture by making a small one."""

from typing import Final

import numpy as np

from brainworks.arena.library import load_arena
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import WarmUp
from brainworks.core.vec import ZERO, xyz
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.view.first_person import FirstPerson, render_view
from brainworks.view.mind.floor_traces import cast_rays, drop_covered, find_floors
from brainworks.view.mind.recorder import MatchRecorder, read_minds
from brainworks.view.render.lighting import bake_lighting, bake_surfaces
from brainworks.view.scene.capture import blank_scene, capture, capture_scene

ARENA: Final = "box"
SIZE: Final = (160, 90)  # pixels


def _bake_light() -> None:
    bake_lighting(load_arena(ARENA))


def _draw_first_person() -> None:
    """The scene is blank, so that this need not wait for the engine."""
    arena, blank = load_arena(ARENA), blank_scene(1)
    scene = blank._replace(
        items=blank.items[: arena.entities.item_count],
        **{
            name: getattr(blank, name)[:0]
            for name in ("movers", "turns", "drops", "missiles", "events")
        },
    )
    FirstPerson(arena).draw(scene, 0, SIZE, hud=False)


def _start_match() -> Engine:
    return Engine.start([MatchConfig(load_arena(ARENA), (1, 1), 0)])


def _capture_scene() -> None:
    capture(_start_match())


def _read_minds() -> None:
    MatchRecorder(_start_match(), ("a", "b")).latest_frame()


def _trace_floors() -> None:
    from brainworks.view.mind.floors import Floors  # needs Pillow

    arena = load_arena(ARENA)
    Floors(arena, xyz(arena.entities.spawns[: arena.entities.spawn_count]["origin"]))
    direct(cast_rays)(arena.own_solids(), ZERO, np.zeros(0), 0.0, np.zeros(0))


CAPTURE_WARM_UP: Final = WarmUp(_capture_scene, [capture_scene])
RECORDING_WARM_UPS: Final = (CAPTURE_WARM_UP, WarmUp(_read_minds, [read_minds]))
LIGHT_WARM_UP: Final = WarmUp(_bake_light, [bake_surfaces])
FIRST_PERSON_WARM_UPS: Final = (
    LIGHT_WARM_UP,
    WarmUp(_draw_first_person, [render_view]),
)
MIND_MAP_WARM_UP: Final = WarmUp(_trace_floors, [find_floors, drop_covered, cast_rays])
VIDEO_WARM_UPS: Final = (*FIRST_PERSON_WARM_UPS, MIND_MAP_WARM_UP)
