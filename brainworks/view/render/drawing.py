"""Draws a scene on a canvas: the arena, then items, players and missiles."""

import math
from typing import Final, NamedTuple

import numpy as np

from brainworks.arena import kinds
from brainworks.arena.level import NO_MOVER, MapEntities, carried_origin
from brainworks.core.angles import Angles, angles_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.rotation import rotated, rotation_of
from brainworks.core.vec import ZERO, Vec3, add, clamp, distance, dot, load, raised
from brainworks.sim.physics.movement import RUN_SPEED
from brainworks.sim.status import CARRIED
from brainworks.view import palette
from brainworks.view.geometry import models
from brainworks.view.geometry.mesh import GLOWING, NONE, SHEER, SUN, TINTED, BspNode, Face, Mesh
from brainworks.view.palette import FIRST_ITEM, LABEL_SHIFT, SKY_PAINT, paint_of
from brainworks.view.render.projection import (
    Lens,
    Pose,
    box_on_screen,
    lens_within,
    placed,
    pose_of,
    turned,
)
from brainworks.view.render.raster import (
    Canvas,
    fill_nearer,
    fill_rest,
    fill_uncovered,
    height_over,
    is_behind,
    is_covered,
    project,
    scan,
    uncover,
)
from brainworks.view.scene.scene import Actor, Scene

SPIN: Final = 0.12  # degrees a ms, of items
BOB: Final = 2.5  # u
ITEM_LIFT: Final = 5.0  # u
STRIDE_RATE: Final = 0.0115  # radians a ms
STRIDE: Final = 0.1  # degrees of a leg's swing, for each u/s
CROUCH_DROP: Final = 15.0  # u
HAND: Final = Vec3(3.0, -6.5, 12.0)  # u from a player's hips
FLAG_ON_BACK: Final = Vec3(-11.0, 0.0, 0.0)  # likewise
FLAG_SPIN: Final = 0.04  # degrees a ms
WEAPON_PAINTS: Final = np.array([paint_of(colour) for colour in palette.WEAPON_COLOURS])


class ModelStyle(NamedTuple):
    """How one copy of a model looks."""

    label: int
    tint: int
    sheer: bool


@kernel
def draw_arena(canvas: Canvas, lens: Lens, mesh: Mesh) -> None:
    """Walk the partition front to back. Links to parents make a stack needless."""
    uncover(canvas, int(lens.width))
    at, came_from = 0 if len(mesh.bsp_nodes) else NONE, NONE
    while at != NONE:
        bsp_node = mesh.bsp_nodes[at]
        in_front = dot(load(bsp_node.normal), lens.eye) > bsp_node.offset
        near, far = (bsp_node.front, bsp_node.back) if in_front else (bsp_node.back, bsp_node.front)
        onward, arriving = bsp_node.parent, came_from == bsp_node.parent
        if arriving and bsp_node.worth_testing and _is_hidden(canvas, lens, bsp_node):
            pass
        elif arriving and near != NONE:
            onward = near
        elif arriving or came_from == near:
            for index in range(bsp_node.first, bsp_node.first + bsp_node.count):
                face = mesh.faces[index]
                if height_over(face, lens.eye) > 0.0:
                    rect = project(canvas.outline, lens, mesh.corners, face)
                    if not is_covered(canvas.uncovered, rect):
                        slopes = scan(canvas.outline, lens, face)
                        fill_uncovered(canvas, rect, slopes, _paint_on(canvas, face))
            onward = far if far != NONE else bsp_node.parent
        at, came_from = onward, at
    fill_rest(canvas, int(lens.width), SKY_PAINT)


@kernel
def _is_hidden(canvas: Canvas, lens: Lens, bsp_node: BspNode) -> bool:
    return is_covered(
        canvas.uncovered, box_on_screen(lens, load(bsp_node.low), load(bsp_node.high))[0]
    )


@kernel
def _paint_on(canvas: Canvas, face: Face) -> int:
    return ~widen(face.surface) if canvas.detailed and face.surface != NONE else widen(face.paint)


@kernel
def draw_groups(canvas: Canvas, lens: Lens, mesh: Mesh, scene: Scene) -> None:
    """Draw the movers, pads, liquids and teleporters. Some are sheer, so do this last."""
    for index in range(len(mesh.groups)):
        pose = _pose_of_mover(scene, widen(mesh.groups[index].mover))
        draw_model(canvas, lens, mesh, index, pose, ModelStyle(NONE, 0, False), 1.0)


@kernel
def _pose_of_mover(scene: Scene, mover: int) -> Pose:
    if mover == NONE:
        return Pose(ZERO, Vec3(1.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0), Vec3(0.0, 0.0, 1.0))
    rotation = rotation_of(load(scene.turns[mover].angles))
    origin = add(rotated(rotation, ZERO, load(scene.turns[mover].pivot)), load(scene.movers[mover]))
    return Pose(origin, rotation.x, rotation.y, rotation.z)


@kernel
def draw_model(
    canvas: Canvas,
    lens: Lens,
    mesh: Mesh,
    model: int,
    pose: Pose,
    style: ModelStyle,
    nearness: float,
) -> None:
    """A style whose label is NONE leaves the faces as they are."""
    group, own = mesh.groups[model], lens_within(lens, pose, nearness)
    rect, depth = box_on_screen(own, load(group.low), load(group.high))
    if is_behind(canvas.closeness, rect, depth / nearness):
        return
    sun = turned(pose, SUN)
    for index in range(group.first, group.first + group.count):
        face = mesh.faces[index]
        height, sheer = height_over(face, own.eye), face.finish & SHEER != 0
        if height > 0.0 or (sheer and height < 0.0):
            rect = project(canvas.outline, own, mesh.corners, face)
            if rect.top < rect.bottom:
                plain = style.label == NONE
                paint = _paint_on(canvas, face) if plain else _coated(face, style, sun, own.ahead)
                slopes = scan(canvas.outline, own, face)
                fill_nearer(canvas, rect, slopes, paint, sheer or style.sheer)


@kernel
def _coated(face: Face, style: ModelStyle, sun: Vec3, ahead: Vec3) -> int:
    """Light a face by the sun, and a little from the eye, so that no side is dark."""
    colour, normal = style.tint if face.finish & TINTED else face.paint, load(face.normal)
    light = 0.66 + 0.36 * dot(normal, sun) - 0.26 * dot(normal, ahead)
    paint = style.label << LABEL_SHIFT
    for shift in range(0, LABEL_SHIFT, 8):
        channel = (colour >> shift & 255) * (1.0 if face.finish & GLOWING else light)
        paint |= int(clamp(channel, 0.0, 255.0)) << shift
    return paint


@kernel
def item_place(scene: Scene, entities: MapEntities, index: int) -> Vec3:
    spot = entities.items[index]
    if spot.carrier == NO_MOVER:
        return load(spot.origin)
    return carried_origin(spot, entities, scene.movers[spot.carrier])


@kernel
def draw_things(
    canvas: Canvas, lens: Lens, model_mesh: Mesh, scene: Scene, entities: MapEntities, reach: float
) -> None:
    """Draw the items and missiles that are within reach of the eye."""
    spun = pose_of(ZERO, Angles(0.0, scene.time * SPIN))
    lift = ITEM_LIFT + BOB * spun.ahead.y
    for index in range(len(scene.items) + len(scene.drops)):
        if index >= len(scene.items):
            drop = scene.drops[index - len(scene.items)]
            origin, kind = load(drop.origin), widen(drop.kind)
        elif scene.items[index]:
            origin, kind = item_place(scene, entities, index), entities.items[index].kind
        else:
            continue
        if distance(origin, lens.eye) <= reach:
            pose = Pose(raised(origin, lift), spun.ahead, spun.left, spun.up)
            draw_model(
                canvas, lens, model_mesh, kind, pose, ModelStyle(FIRST_ITEM + kind, 0, False), 1.0
            )
    for index in range(len(scene.missiles)):
        missile = scene.missiles[index]
        if distance(load(missile.origin), lens.eye) <= reach:
            model = models.GRENADE if missile.weapon == kinds.GRENADE else models.BOLT
            model = models.ROCKET if missile.weapon == kinds.ROCKET else model
            pose = pose_of(load(missile.origin), angles_of(load(missile.velocity)))
            style = ModelStyle(palette.MISSILE, WEAPON_PAINTS[missile.weapon], False)
            draw_model(canvas, lens, model_mesh, model, pose, style, 1.0)


@kernel
def draw_flag(
    canvas: Canvas,
    lens: Lens,
    model_mesh: Mesh,
    scene: Scene,
    team: int,
    style: ModelStyle,
    reach: float,
) -> None:
    """Draw a team's stand, and its flag unless that is carried."""
    shown = scene.teams[team]
    for model, slot in ((models.STAND, shown.stand), (models.FLAG, shown.origin)):
        lying = model == models.STAND or shown.state != CARRIED
        if shown.has_flag and lying and distance(load(slot), lens.eye) <= reach:
            pose = pose_of(load(slot), Angles(0.0, scene.time * FLAG_SPIN))
            own = style if model == models.FLAG else ModelStyle(palette.FLOOR, style.tint, False)
            draw_model(canvas, lens, model_mesh, model, pose, own, 1.0)


@kernel
def draw_carried_flag(
    canvas: Canvas, lens: Lens, model_mesh: Mesh, carrier: Actor, style: ModelStyle
) -> None:
    hips = pose_of(load(carrier.origin), Angles(0.0, np.float64(carrier.yaw)))
    pose = Pose(placed(hips, FLAG_ON_BACK), hips.ahead, hips.left, hips.up)
    draw_model(canvas, lens, model_mesh, models.FLAG, pose, style, 1.0)


@kernel
def hand_of(actor: Actor) -> Pose:
    """Return where a living player's weapon is."""
    yaw = np.float64(actor.yaw)
    hips = pose_of(raised(load(actor.origin), -CROUCH_DROP * actor.crouched), Angles(0.0, yaw))
    return pose_of(placed(hips, HAND), Angles(np.float64(actor.pitch), yaw))


@kernel
def draw_player(
    canvas: Canvas, lens: Lens, model_mesh: Mesh, actor: Actor, time: int, style: ModelStyle
) -> None:
    yaw, lean, drop = np.float64(actor.yaw), 0.2 * actor.pitch, CROUCH_DROP * actor.crouched
    speed = min(math.hypot(actor.velocity.x, actor.velocity.y), RUN_SPEED)
    swing = STRIDE * speed * math.sin(time * STRIDE_RATE) if actor.on_ground else 22.0
    bend = 0.0
    if actor.dead:
        lean, bend, swing, drop = -90.0, -90.0, 5.0, 18.0
    elif actor.crouched:
        bend, swing = -62.0, 0.3 * swing
    hips = pose_of(raised(load(actor.origin), -drop), Angles(lean, yaw))
    draw_model(canvas, lens, model_mesh, models.TORSO, hips, style, 1.0)
    for side in (-1.0, 1.0):
        leg = pose_of(placed(hips, Vec3(0.0, 4.2 * side, 0.0)), Angles(bend + swing * side, yaw))
        draw_model(canvas, lens, model_mesh, models.LEG, leg, style, 1.0)
    if not actor.dead:
        draw_model(canvas, lens, model_mesh, widen(actor.weapon), hand_of(actor), style, 1.0)
    if actor.firing and not canvas.detailed:  # a detailed picture has its own flashes
        draw_model(canvas, lens, model_mesh, models.FLASH, hand_of(actor), style, 1.0)
