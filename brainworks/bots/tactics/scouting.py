"""Scouting: with no enemy to watch, look where one is likeliest to appear, which is far away."""

from typing import Final

from brainworks.bots.mind import Bot, rng_key
from brainworks.bots.trace_budget import look, look_end, sees_through
from brainworks.core import rng
from brainworks.core.angles import heading
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, distance, load, raised, store
from brainworks.sim.physics.body import eye_of

RAYS: Final = 8
CHOICES: Final = 3  # of the longest rays
RAY_LENGTH: Final = 1024.0  # u
WORTHWHILE_SHARE: Final = 1 / 3  # of the longest ray; a shorter one is a glance at a wall
WALL_MARGIN: Final = 0.95  # of a ray, so that the floor is sought short of the wall
FLOOR_DEPTH: Final = 1024.0  # u
HEAD_HEIGHT: Final = 48.0  # u above the floor
HOLD_MS: Final = (1000.0, 1500.0)
TOO_NEAR: Final = 96.0  # u; a point that the bot has all but reached shows it nothing
TRACES: Final = RAYS + 2


@kernel
def scouting_point(bot: Bot) -> Vec3:
    scout, eye = bot.mind.scout, eye_of(bot.percept.me.body)
    stale = bot.percept.time >= scout.until or distance(eye, load(scout.point)) < TOO_NEAR
    if stale and bot.mind.traces_left >= TRACES:
        key = rng_key(bot.percept, rng.SCOUTING)
        store(scout.point, _above_floor(bot, eye, _draw_far_point(bot, eye, key)))
        scout.until = bot.percept.time + int(rng.between(key, 1, HOLD_MS[0], HOLD_MS[1]))
    return load(scout.point)


@kernel
def _draw_far_point(bot: Bot, eye: Vec3, key: int) -> Vec3:
    first = second = third = (0.0, 0.0)  # a ray's length, and its yaw
    for index in range(RAYS):
        yaw = index * 360.0 / RAYS
        clear = RAY_LENGTH * look(bot, eye, along(eye, heading(yaw), RAY_LENGTH)).fraction
        ray = (clear + rng.uniform(key, 2 + index), yaw)  # the draw breaks ties fairly
        if ray[0] > first[0]:
            first, second, third = ray, first, second
        elif ray[0] > second[0]:
            second, third = ray, second
        elif ray[0] > third[0]:
            third = ray
    least = WORTHWHILE_SHARE * first[0]
    worthwhile = CHOICES - int(second[0] < least) - int(third[0] < least)
    clear, yaw = (first, second, third)[rng.pick(key, 0, worthwhile)]
    return along(eye, heading(yaw), clear * WALL_MARGIN)


@kernel
def _above_floor(bot: Bot, eye: Vec3, point: Vec3) -> Vec3:
    """Look at where a head would be, so that the view follows stairs down."""
    floor = look_end(bot, point, raised(point, -FLOOR_DEPTH))
    head = raised(floor, HEAD_HEIGHT)
    return head if point.z - floor.z < FLOOR_DEPTH - 1.0 and sees_through(bot, eye, head) else point
