"""Tracking: where a dodging runner will be, by a regression that is fitted during the match.

The senses show a runner where it would be had it held its course of a moment ago. Taking that
step back gives where it truly was, so each prediction can be marked a little later.
"""

import math
from typing import Annotated, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.angles import heading, right_of, wrap
from brainworks.core.clock import DT, TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F32, F64, I64, Array
from brainworks.core.vec import (
    ZERO,
    Slot3,
    Vec3,
    add,
    along,
    clamp,
    dot,
    flat,
    length,
    lerp,
    load,
    scale,
    store,
    sub,
    unit,
)
from brainworks.senses.percept import Enemy
from brainworks.sim.physics.body import Body
from brainworks.sim.physics.movement import GROUND_ACCELERATION, GROUND_FRICTION

# The terms, all in u/s. A runner's view gives it away, as it turns to make up for its own steps.
VELOCITY, CHANGE, LATEST, PUSH, DRIFT, AIM_OFFSET, AIM_SWEEP, SWEEP_CHANGE = range(8)
TERMS: Final = SWEEP_CHANGE + 1
SHOT_PRIOR: Final = np.array([0.082, 0.02, 0.08, 0.04, 0.008, -0.012, 0.0, 0.004])  # s, by term
MISSILE_PRIOR: Final = np.array([0.23, 0.05, 0.15, 0.1, 0.16, -0.03, -0.03, 0.01])
PRIOR_WEIGHT: Final = 400_000.0  # (u/s)²; about a second of dodging

SHOT_TICKS: Final = 2.0  # from where it truly was, to an instant shot, on average
MISSILE_TICKS: Final = 10  # and to a typical rocket's arrival
KEPT: Final = MISSILE_TICKS + 1
ORDER_RATE: Final = 0.3  # a hit
KEPT_SPEED: Final = 1.0 - GROUND_FRICTION * DT  # by a runner, from one tick to the next
LEAST_PUSH: Final = 50.0  # u/s in a tick, which shows that a key is held
DRIFT_RATE: Final = 0.15  # a tick
FAR_DRIFT: Final = 0.3  # of the drift, which is trusted beyond a typical rocket's flight
FORGETTING: Final = 0.999  # a tick
WATCHING: Final = math.cos(math.radians(20.0))  # a view further off the bot than this says nothing
OFFSET_RATE: Final = 5.0  # per s, which makes a speed of the distance by which its aim is off
FASTEST: Final = 700.0  # u/s, for the terms of its view

Weights = NDArray[np.float64]


class CourseSample:
    origin: Slot3  # where it truly was
    seeming: Slot3  # and where it seemed to be
    terms: Annotated[Array[Slot3], TERMS]


class Regression:
    """Ridge regression of a step on the terms, as the amount by which it differs from a prior."""

    products: Annotated[Array[F32], TERMS * TERMS]
    moments: Annotated[Array[F32], TERMS]
    offsets: Annotated[Array[F32], TERMS]  # s


class CourseModel:
    tag: I64
    seen_at: I64  # ms
    count: I64  # of samples in this unbroken run
    yaw: F64  # degrees, a tick ago
    order: F64  # from -1, if it is sure to move after the bot shoots, to 1 if before
    drift: Slot3  # u/s
    sideways: Annotated[Array[F32], TERMS]  # scratch
    shot: Regression
    missile: Regression
    samples: Annotated[Array[CourseSample], KEPT]  # a ring


@kernel
def observe_course(
    model: CourseModel, enemy: Enemy, origin: Vec3, lag: float, run_speed: float
) -> None:
    """Enter a sighting. Only the step across the line of fire is learned from."""
    if enemy.tag != model.tag or enemy.noticed_at != model.seen_at + TICK_MS:
        model.count = 0
    before, line = _sample(model, 0), flat(sub(load(enemy.origin), origin))
    model.tag, model.seen_at, model.count = enemy.tag, enemy.noticed_at, model.count + 1
    sample, across = _sample(model, 0), right_of(unit(line))
    store(sample.origin, along(load(enemy.origin), flat(load(enemy.velocity)), -lag))
    store(sample.seeming, load(enemy.origin))
    _note_motion(model, sample, before, flat(load(enemy.velocity)), run_speed)
    _note_view(model, sample, before, enemy.yaw, line)
    if enemy.on_ground and model.count > SHOT_TICKS + 3:
        _learn(model, model.shot, SHOT_PRIOR, _shot_ticks(model), across)
    if enemy.on_ground and model.count > MISSILE_TICKS + 2 and model.count % 2 == 0:
        _learn(model, model.missile, MISSILE_PRIOR, 1.0 * MISSILE_TICKS, across)


@kernel
def note_hit_taken(model: CourseModel, own: Body) -> None:
    """Players act in turn. One that still skids from an instant hit was hit after it had moved."""
    model.order += ORDER_RATE * ((-1.0 if own.knocked_back else 1.0) - model.order)


@kernel
def _shot_ticks(model: CourseModel) -> float:
    return SHOT_TICKS + 0.5 * model.order


@kernel
def _note_motion(
    model: CourseModel, sample: CourseSample, before: CourseSample, velocity: Vec3, run_speed: float
) -> None:
    fresh = model.count == 1
    store(model.drift, lerp(load(model.drift), velocity, 1.0 if fresh else DRIFT_RATE))
    store(sample.terms[VELOCITY], velocity)
    store(sample.terms[CHANGE], ZERO if fresh else sub(velocity, load(before.terms[VELOCITY])))
    # The velocity shown is the mean of two ticks', and the step between sightings tells them apart.
    stepped = scale(flat(sub(load(sample.seeming), load(before.seeming))), 1.0 / DT)
    oldest = sub(scale(velocity, 2.0), stepped)
    lead = sub(velocity, sub(scale(load(before.terms[VELOCITY]), 2.0), oldest))
    lead = lead if model.count > 3 and length(lead) < 0.5 * run_speed else ZERO
    store(sample.terms[LATEST], lead)
    store(sample.terms[PUSH], _next_change(add(velocity, lead), sub(velocity, lead), run_speed))
    store(sample.terms[DRIFT], sub(load(model.drift), velocity))


@kernel
def _next_change(latest: Vec3, earlier: Vec3, run_speed: float) -> Vec3:
    """Return the change of velocity in the next tick, if the same keys are held."""
    push, coasting = sub(latest, scale(earlier, KEPT_SPEED)), scale(latest, KEPT_SPEED)
    way = unit(push) if length(push) > LEAST_PUSH else ZERO
    gain = clamp(run_speed - dot(coasting, way), 0.0, GROUND_ACCELERATION * DT * run_speed)
    return sub(along(coasting, way, gain), latest)


@kernel
def _note_view(
    model: CourseModel, sample: CourseSample, before: CourseSample, yaw: float, line: Vec3
) -> None:
    across, gap, view = right_of(unit(line)), length(line), heading(yaw)
    watching = model.count > 1 and -dot(view, line) > WATCHING * gap
    offset = clamp(OFFSET_RATE * gap * dot(view, across), -FASTEST, FASTEST) * watching
    sweep = clamp(gap * math.radians(wrap(yaw - model.yaw)) / DT, -FASTEST, FASTEST) * watching
    change = (sweep - dot(load(before.terms[AIM_SWEEP]), across)) * (watching and model.count > 2)
    store(sample.terms[AIM_OFFSET], scale(across, offset))
    store(sample.terms[AIM_SWEEP], scale(across, sweep))
    store(sample.terms[SWEEP_CHANGE], scale(across, change))
    model.yaw = yaw


@kernel
def _sample(model: CourseModel, ticks_ago: int) -> CourseSample:
    return model.samples[(model.count - ticks_ago) % KEPT]


@kernel
def _learn(model: CourseModel, fit: Regression, prior: Weights, ticks: float, across: Vec3) -> None:
    """Add one case to the normal equations, and take one Gauss-Seidel sweep at them."""
    back = math.ceil(ticks)
    then, terms = _sample(model, back), model.sideways
    reached = lerp(load(_sample(model, 0).origin), load(_sample(model, 1).origin), back - ticks)
    residual = dot(sub(reached, load(then.origin)), across) / _stretch(ticks)
    for row in range(TERMS):
        terms[row] = dot(load(then.terms[row]), across)
        residual -= prior[row] * terms[row]
    for row in range(TERMS):
        fit.moments[row] = FORGETTING * fit.moments[row] + terms[row] * residual
        rest = fit.moments[row] - PRIOR_WEIGHT * fit.offsets[row]
        for column in range(TERMS):
            cell = row * TERMS + column
            fit.products[cell] = FORGETTING * fit.products[cell] + terms[row] * terms[column]
            rest -= fit.products[cell] * fit.offsets[column]
        fit.offsets[row] += rest / (fit.products[row * TERMS + row] + PRIOR_WEIGHT)


@kernel
def _step(model: CourseModel, fit: Regression, prior: Weights) -> Vec3:
    sample, step = _sample(model, 0), ZERO
    for term in range(TERMS):
        step = along(step, load(sample.terms[term]), prior[term] + fit.offsets[term])
    return step


@kernel
def _stretch(ticks: float) -> float:
    """The shot's weights are kept as for its usual time, so that they outlast a change of it."""
    return ticks / SHOT_TICKS if ticks < MISSILE_TICKS else 1.0


@kernel
def shot_step(model: CourseModel) -> Vec3:
    """Return how far the runner will be from where it truly was, when an instant shot is fired."""
    return scale(_step(model, model.shot, SHOT_PRIOR), _stretch(_shot_ticks(model)))


@kernel
def missile_step(model: CourseModel, seconds: float) -> Vec3:
    """The same, some time later."""
    near, far = SHOT_TICKS * DT, MISSILE_TICKS * DT
    long = _step(model, model.missile, MISSILE_PRIOR)
    if seconds <= far:
        return lerp(_step(model, model.shot, SHOT_PRIOR), long, (seconds - near) / (far - near))
    return along(long, load(model.drift), FAR_DRIFT * (seconds - far))
