"""The view from a player's eye."""

import functools
import math
import threading
from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from brainworks.arena import kinds
from brainworks.arena.collision.trace import POINT, trace_shape
from brainworks.arena.level import MapEntities
from brainworks.arena.model import Arena
from brainworks.core.angles import Angles
from brainworks.core.errors import InputError, check_float, check_int
from brainworks.core.jit.kernels import vectorised_entry_point
from brainworks.core.jit.records import Array, new, widen
from brainworks.core.vec import ZERO, Vec3, load, raised
from brainworks.sim import events
from brainworks.sim.physics.movement import RUN_SPEED
from brainworks.sim.status import MAX_PLAYERS, NOBODY
from brainworks.view import palette
from brainworks.view.geometry.mesh import Mesh
from brainworks.view.geometry.meshing import FLAT, LIQUIDS, scenery_of
from brainworks.view.geometry.models import models
from brainworks.view.hud import draw_hud
from brainworks.view.render.drawing import (
    ModelStyle,
    draw_arena,
    draw_carried_flag,
    draw_flag,
    draw_groups,
    draw_model,
    draw_player,
    draw_things,
)
from brainworks.view.render.effects import Effects
from brainworks.view.render.lighting import lighting_of
from brainworks.view.render.projection import Lens, Pose, lens_of, placed, pose_of
from brainworks.view.render.raster import Canvas, blank_canvas
from brainworks.view.render.shading import FrameLighting, Line, SurfaceStyles, shade
from brainworks.view.render.sprites import draw_sprite
from brainworks.view.render.text import Image
from brainworks.view.render.textures import textures, theme_of
from brainworks.view.scene.recent_events import aged, recent_events
from brainworks.view.scene.scene import Scene
from brainworks.view.settings import DEFAULT_SIZE, MAX_SIDE, check_size

FIELD_OF_VIEW: Final = 90.0  # degrees, along the longer side
SMOOTH_PIXELS: Final = 960 * 540  # up to which edges are smoothed, with four samples a pixel
HELD_AT: Final = Vec3(29.0, -12.0, -10.5)  # u from the eye: ahead, left and up
HELD_NEARNESS: Final = 64.0
RECOIL_MS, HURT_MS = 160, 300
SEAT_PAINTS: Final = np.array([palette.paint_of(colour) for colour in palette.SEAT_COLOURS])
TEAM_PAINTS: Final = np.array([palette.paint_of(colour) for colour in palette.TEAM_COLOURS])


class FirstPerson:
    """It needs only the arena's name and tables, so `Arena(name, Tables(...))` will do."""

    def __init__(self, arena: Arena) -> None:
        self.arena, theme = arena, theme_of(arena.name)
        self._mesh, surfaces = scenery_of(arena)
        haze = Vec3(*np.add(theme.horizon, theme.zenith) * 0.45)
        texels: Any = textures(theme)
        self._decor = SurfaceStyles(surfaces, *lighting_of(arena), texels, haze)

    def draw(
        self,
        scene: Scene,
        seat: int,
        size: tuple[int, int] = DEFAULT_SIZE,
        view: tuple[float, float] | None = None,
        recent: Sequence[Scene] = (),
        names: Sequence[str] = (),
        hud: bool = True,
    ) -> Image:
        """Return a new picture, `size` being its width and height.

        `view` is a pitch and yaw to use in place of the player's. `recent` holds the whole ticks
        of the last `EFFECT_MS`, whose shots and explosions linger; it may include the scene's own.
        `names` are the players', for the scores.
        """
        width, height = check_size("A picture's", size)
        scene = _checked(scene, self.arena.entities)
        seat = check_int("The seat", seat, 0, len(scene.players) - 1)
        me = scene.players[seat]
        angles = (me.pitch, me.yaw) if view is None else view
        looking = Angles(*(check_float("A view angle", float(a), -1e9, 1e9) for a in angles))
        eye, ticks = raised(load(me.origin), float(me.eye)), aged(scene, recent)
        focal = max(width, height) / 2 / math.tan(math.radians(FIELD_OF_VIEW / 2))
        lens = lens_of(eye, looking, focal, float(width), float(height))
        news = recent_events(ticks)
        shots = [event.age for event in news if event.kind == events.FIRE and event.actor == seat]
        hurts = [e.age for e in news if e.kind == events.DAMAGE and e.target == seat]
        hand = _hand(eye, looking, me, scene.time, min(shots, default=RECOIL_MS))
        effects = Effects(self.arena, scene, seat, eye, hand)
        puffs, lamps = effects.gather(ticks, news)
        wash = self._wash(eye, me, min(hurts, default=HURT_MS))
        now = FrameLighting(scene.time, scene.movers, scene.turns, lamps, *wash)
        picture = np.empty((height, width, 3), np.uint8)
        rows: Any = picture.reshape(height, -1)
        tools = rows, new(Line), _canvas(width, height, threading.get_ident()), lens
        arena = self._mesh, self._decor, self.arena.entities
        render_view(
            *tools, *arena, models(), effects.without_hidden_corpses(), seat, hand, now, puffs
        )
        if hud:
            draw_hud(picture, scene, seat, news, names)
        return picture

    def _wash(self, eye: Vec3, me: Any, since_hurt: float) -> tuple[Vec3, float]:
        """Return a colour to lay over the picture, and its share."""
        if me.dead or since_hurt < HURT_MS:
            return Vec3(190.0, 10.0, 0.0), 0.3 if me.dead else 0.16 * (1 - since_hurt / HURT_MS)
        for liquid, look in LIQUIDS.items():
            if trace_shape(self.arena.solids, POINT, eye, eye, liquid).start_solid:
                return Vec3(*map(float, FLAT[look][1])), 0.45
        return ZERO, 0.0


@functools.lru_cache(maxsize=32)
def first_person_of(arena: Arena) -> FirstPerson:
    return FirstPerson(arena)


@functools.lru_cache(maxsize=4)
def _canvas(width: int, height: int, thread: int) -> Canvas:
    grain = 2 if width * height <= SMOOTH_PIXELS and 2 * max(width, height) <= MAX_SIDE else 1
    return blank_canvas(width * grain, height * grain, True)


def _checked(scene: Scene, entities: MapEntities) -> Scene:
    """A scene may come from a file. Kernels trust it blindly, and are compiled for one type."""
    movers_fit = len(scene.movers) == len(scene.turns) == entities.mover_count
    if len(scene.items) != entities.item_count or not movers_fit:
        raise InputError("This scene is from another arena.")
    weapons = np.append(scene.players["weapon"], scene.missiles["weapon"])
    unknown = (weapons >= kinds.WEAPON_COUNT).any(), (scene.drops["kind"] >= kinds.KIND_COUNT).any()
    if any(unknown) or len(scene.players) > MAX_PLAYERS:
        raise InputError("This scene has unknown weapons or items, or too many players.")
    carriers = scene.teams["carrier"]
    if (
        len(carriers) > len(TEAM_PAINTS)
        or ((carriers < NOBODY) | (carriers >= len(scene.players))).any()
    ):
        raise InputError("This scene has too many teams, or a flag's carrier who is not there.")
    arrays = (np.require(array, requirements=["C", "A", "W"]) for array in scene[2:])
    return Scene(int(scene.time), int(scene.time_limit), *arrays)


def _hand(eye: Vec3, view: Angles, me: Any, time: int, since_shot: float) -> Pose:
    """The weapon sways with each step, kicks with each shot, and dips while it is changed."""
    sway = min(math.hypot(me.velocity.x, me.velocity.y) / RUN_SPEED, 1.0) * bool(me.on_ground)
    kick = max(1.0 - since_shot / RECOIL_MS, 0.0) * (0.3 if me.weapon == kinds.LIGHTNING else 1.0)
    ahead, left = HELD_AT.x - 2.0 * kick, HELD_AT.y + 0.5 * sway * math.sin(time / 110)
    up = HELD_AT.z + 0.3 * sway * math.cos(time / 55) - 5.0 * bool(me.switching)
    origin = placed(pose_of(eye, view), Vec3(ahead, left, up))
    return pose_of(origin, Angles(view.pitch - 2.0 * kick, view.yaw))


@vectorised_entry_point
def render_view(
    picture: Array[Array[int]],
    line: Line,
    canvas: Canvas,
    lens: Lens,
    mesh: Mesh,
    decor: SurfaceStyles,
    entities: MapEntities,
    model_mesh: Mesh,
    scene: Scene,
    seat: int,
    hand: Pose,
    now: FrameLighting,
    puffs: Any,
) -> None:
    grain = len(canvas.paint) / lens.height
    width, height = lens.width * grain, lens.height * grain
    fine = Lens(lens.eye, lens.right, lens.down, lens.ahead, lens.focal * grain, width, height, 1.0)
    draw_arena(canvas, fine, mesh)
    draw_things(canvas, fine, model_mesh, scene, entities, math.inf)
    for team in range(len(scene.teams)):
        style = ModelStyle(palette.OUR_FLAG, TEAM_PAINTS[team], False)
        carrier = scene.teams[team].carrier
        draw_flag(canvas, fine, model_mesh, scene, team, style, math.inf)
        if carrier != NOBODY and carrier != seat:
            draw_carried_flag(canvas, fine, model_mesh, scene.players[carrier], style)
    for who in range(len(scene.players)):
        actor, team = scene.players[who], int(2 * who >= len(scene.players))
        paint = TEAM_PAINTS[team] if len(scene.teams) else SEAT_PAINTS[who]
        style = ModelStyle(palette.PLAYER, paint, actor.powerups >> kinds.INVISIBILITY & 1 == 1)
        if who != seat:
            draw_player(canvas, fine, model_mesh, actor, scene.time, style)
        elif not actor.dead:
            draw_model(canvas, fine, model_mesh, widen(actor.weapon), hand, style, HELD_NEARNESS)
    draw_groups(canvas, fine, mesh, scene)
    shade(picture, line, canvas, fine, decor, now)
    for index in range(len(puffs)):
        draw_sprite(picture, canvas, lens, puffs[index])
