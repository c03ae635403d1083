"""The camera: a sense that gives a small picture from a player's eye."""

import functools
import math
import threading
import weakref
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.level import MapEntities
from brainworks.core.jit.kernels import kernel, vectorised_entry_point
from brainworks.core.jit.records import Array, copy_record
from brainworks.engine.arena_tables import ArenaTables, empty_tables, pack_tables
from brainworks.engine.engine import Engine
from brainworks.senses.percept import SIGHT_RANGE, VIEW_CONE, Percept
from brainworks.senses.team.state import OURS
from brainworks.sim.physics.body import eye_of, view_of
from brainworks.sim.status import CARRIED, DROPPED
from brainworks.sim.world import Player, World
from brainworks.view import palette
from brainworks.view.camera_channels import ChannelLayout, shade_arena, write_channels
from brainworks.view.geometry.mesh import NONE, Mesh, Meshes, mesh_at
from brainworks.view.geometry.meshing import scenery_of
from brainworks.view.geometry.models import models
from brainworks.view.palette import HUD, LABEL_SHIFT, paint_of
from brainworks.view.render.drawing import (
    WEAPON_PAINTS,
    ModelStyle,
    draw_arena,
    draw_carried_flag,
    draw_flag,
    draw_groups,
    draw_player,
    draw_things,
)
from brainworks.view.render.projection import Lens, lens_of
from brainworks.view.render.raster import Canvas, blank_canvas
from brainworks.view.scene.capture import blank_scene, fill_scene
from brainworks.view.scene.scene import Actor, Scene
from brainworks.view.settings import LAYERS, Camera

ENEMY: Final = paint_of(palette.SEAT_COLOURS[1])
FRIEND: Final = paint_of(palette.SEAT_COLOURS[0])
HEALTH_BAR: Final = paint_of(palette.HEALTH_COLOUR)
ARMOR_BAR: Final = paint_of(palette.ARMOR_COLOUR)
FULL_BAR: Final = 200  # health, armour or rounds
BAR_SHARE: Final = 40  # of the picture's height

_packed: weakref.WeakKeyDictionary[ArenaTables, Meshes] = weakref.WeakKeyDictionary()
_packing = threading.Lock()


class CameraRig(NamedTuple):
    """A camera's settings, and the memory that one thread draws in."""

    layout: ChannelLayout
    focal: float  # pixels
    hud: bool
    canvas: Canvas
    paints: Array[int]  # the canvas's own, flat
    closeness: Array[float]
    dimming: Array[int]  # of one row
    room: Scene
    model_mesh: Mesh


def focal_length(size: tuple[int, int]) -> float:
    """The corners of the picture lie on the senses' view cone."""
    return math.hypot(*size) / 2 / math.tan(math.acos(VIEW_CONE))


def photograph(
    out: NDArray[np.uint8], engine: Engine, seats: range, camera: Camera, worlds: Any
) -> None:
    """Fill some worlds' rows of `out`, which has one of the camera's shape for each seat."""
    state, map_entities = engine.state, engine.tables.levels.map_entities
    layers: Any = out.reshape(-1, len(seats), camera.shape[0], math.prod(camera.size))
    with _packing:
        meshes = _meshes(engine.tables)
    rig = _rig(camera, state.seats, threading.get_ident())
    seen = state.worlds, state.players, state.percepts
    for column, seat in enumerate(seats):
        photograph_worlds(worlds, seat, column, *seen, map_entities, meshes, rig, layers)


def _meshes(tables: ArenaTables) -> Meshes:
    if tables not in _packed:
        _packed[tables] = Meshes(*empty_tables([np.asarray(table).dtype for table in models()]))
    packed = _packed[tables]
    if added := tables.arenas[len(packed.starts) - 1 :]:
        _packed[tables] = Meshes(*pack_tables(packed, [scenery_of(a).mesh for a in added]))
    return _packed[tables]


@functools.lru_cache(maxsize=64)
def _rig(camera: Camera, seats: int, thread: int) -> CameraRig:
    layers = [name for name in camera.channels for _ in range(LAYERS[name])]
    layout = ChannelLayout(
        *(layers.index(name) if name in layers else NONE for name in ChannelLayout._fields)
    )
    canvas: Any = blank_canvas(*camera.size, False)
    row: Any = np.zeros(camera.size[0], np.int32)
    flat = canvas.paint.ravel(), canvas.closeness.ravel(), row
    focal = focal_length(camera.size)
    return CameraRig(layout, focal, camera.hud, canvas, *flat, blank_scene(seats), models())


@vectorised_entry_point
def photograph_worlds(
    world_ids: Array[int],
    seat: int,
    column: int,
    worlds: Array[World],
    players: Array[Array[Player]],
    percepts: Array[Array[Percept]],
    map_entities: Array[MapEntities],
    meshes: Meshes,
    rig: CameraRig,
    out: Array[Array[Array[Array[int]]]],
) -> None:
    canvas = rig.canvas
    width, height = float(len(canvas.paint[0])), float(len(canvas.paint))
    for index in world_ids:
        percept = percepts[index][seat]
        entities, mesh, body = (
            map_entities[percept.arena],
            mesh_at(meshes, percept.arena),
            percept.me.body,
        )
        scene = fill_scene(rig.room, worlds[index], players[index], entities)
        lens = lens_of(eye_of(body), view_of(body), rig.focal, width, height)
        draw_arena(canvas, lens, mesh)
        if rig.layout.rgb != NONE or rig.layout.gray != NONE:
            shade_arena(canvas, lens, rig.dimming)
        draw_things(canvas, lens, rig.model_mesh, scene, entities, SIGHT_RANGE)
        # Only whom the senses have noticed, and where: their delays and range hold here too.
        for slot in range(percept.enemy_count):
            if percept.enemies[slot].in_sight:
                enemy, style = (
                    scene.players[percept.enemies[slot].who],
                    ModelStyle(palette.PLAYER, ENEMY, False),
                )
                copy_record(enemy.origin, percept.enemies[slot].origin)
                draw_player(canvas, lens, rig.model_mesh, enemy, scene.time, style)
        if percept.in_team:
            _draw_team(canvas, lens, rig.model_mesh, scene, percept)
        draw_groups(canvas, lens, mesh, scene)
        if rig.hud:
            _draw_bars(canvas, scene.players[seat])
        write_channels(rig.paints, rig.closeness, rig.layout, out[index][column])


@kernel
def _draw_team(
    canvas: Canvas, lens: Lens, model_mesh: Mesh, scene: Scene, percept: Percept
) -> None:
    """Whichever team it is in, a player's own is blue."""
    team = percept.team
    for mate in team.teammates[: team.teammate_count]:
        if mate.in_sight:
            style = ModelStyle(palette.TEAMMATE, FRIEND, False)
            draw_player(canvas, lens, model_mesh, scene.players[mate.who], scene.time, style)
    for which in range(len(scene.teams)):
        flag = team.flag_beliefs[which]
        style = ModelStyle(palette.OUR_FLAG + which, FRIEND if which == OURS else ENEMY, False)
        if flag.state == DROPPED and not flag.in_sight:  # only its stand may show
            scene.teams[team.side ^ which].state = CARRIED
        draw_flag(canvas, lens, model_mesh, scene, team.side ^ which, style, SIGHT_RANGE)
        if flag.state == CARRIED and flag.in_sight and flag.carrier != percept.seat:
            draw_carried_flag(canvas, lens, model_mesh, scene.players[flag.carrier], style)


@kernel
def _draw_bars(canvas: Canvas, me: Actor) -> None:
    """Health, armour and ammunition, side by side along the bottom."""
    height, width = len(canvas.paint), len(canvas.paint[0])
    amounts = me.health + 0, me.armor + 0, me.ammo + 0
    paints = HEALTH_BAR, ARMOR_BAR, WEAPON_PAINTS[me.weapon]
    for y in range(height - max(height // BAR_SHARE, 1), height):
        row, closeness = canvas.paint[y], canvas.closeness[y]
        for bar in range(3):
            start, stop = bar * width // 3, (bar + 1) * width // 3
            filled = start + amounts[bar] * (stop - start) // FULL_BAR  # a pixel, even of nothing
            for x in range(start, stop):
                row[x] = (paints[bar] if x <= filled else 0) | HUD << LABEL_SHIFT
                closeness[x] = math.inf
