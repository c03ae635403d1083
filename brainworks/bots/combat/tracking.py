"""Tracking: where a dodging runner will be, by a regression that is fitted during the match.

The senses show a runner where it would be had it held its course of a moment ago. Taking that
step back gives where it truly was, so each prediction can be marked a little later.
"""

from typing import Annotated, Final

from brainworks.core.clock import DT, TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F32, F64, I64, Array
from brainworks.core.vec import Slot3, Vec3, along, dot, flat, lerp, load, scale, store, sub
from brainworks.senses.percept import Enemy

TERMS: Final = 4  # the velocity, its last two changes, and the mean drift less the velocity
SHOT_TICKS: Final = 2  # from where it truly was, to an instant shot
MISSILE_TICKS: Final = 10  # and to a typical rocket's arrival
KEPT: Final = MISSILE_TICKS + 1
DRIFT_RATE: Final = 0.15  # a tick
FAR_DRIFT: Final = 0.3  # of the drift, which is trusted beyond a typical rocket's flight
FORGETTING: Final = 0.998  # a tick
PRIOR_WEIGHT: Final = 400_000.0  # (u/s)²; about a second of dodging
SHOT_PRIOR: Final = (0.09, 0.05, -0.01, 0.01)  # s, for each term
MISSILE_PRIOR: Final = (0.3, 0.15, 0.0, 0.2)


class CourseSample:
    origin: Slot3  # where it truly was
    terms: Annotated[Array[Slot3], TERMS]  # u/s


class Regression:
    """Ridge regression of a step on the terms, as the amount by which it differs from a prior."""

    products: Annotated[Array[F32], TERMS * TERMS]
    moments: Annotated[Array[F32], TERMS]
    offsets: Annotated[Array[F64], TERMS]  # s


class CourseModel:
    tag: I64
    seen_at: I64  # ms
    count: I64  # of samples in this unbroken run
    drift: Slot3  # u/s
    shot: Regression
    missile: Regression
    samples: Annotated[Array[CourseSample], KEPT]  # a ring


Weights = tuple[float, float, float, float]


@kernel
def observe_course(model: CourseModel, enemy: Enemy, lag: float, across: Vec3) -> None:
    """Enter a sighting. Only the step `across` the line of fire is learned from."""
    velocity = flat(load(enemy.velocity))
    if enemy.tag != model.tag or enemy.noticed_at != model.seen_at + TICK_MS:
        model.count = 0
    before, fresh = _sample(model, 0), model.count == 0
    change = sub(velocity, velocity if fresh else load(before.terms[0]))
    earlier = change if fresh else load(before.terms[1])
    store(model.drift, lerp(load(model.drift), velocity, 1.0 if fresh else DRIFT_RATE))
    model.tag, model.seen_at, model.count = enemy.tag, enemy.noticed_at, model.count + 1
    sample = _sample(model, 0)
    store(sample.origin, along(load(enemy.origin), velocity, -lag))
    store(sample.terms[0], velocity)
    store(sample.terms[1], change)
    store(sample.terms[2], earlier)
    store(sample.terms[3], sub(load(model.drift), velocity))
    if enemy.on_ground and model.count > SHOT_TICKS + 2:
        _learn(model.shot, SHOT_PRIOR, _sample(model, SHOT_TICKS), sample, across)
    if enemy.on_ground and model.count > MISSILE_TICKS + 2:
        _learn(model.missile, MISSILE_PRIOR, _sample(model, MISSILE_TICKS), sample, across)


@kernel
def _sample(model: CourseModel, ticks_ago: int) -> CourseSample:
    return model.samples[(model.count - ticks_ago) % KEPT]


@kernel
def _learn(
    fit: Regression, prior: Weights, then: CourseSample, now: CourseSample, across: Vec3
) -> None:
    """Add one case to the normal equations, and take one Gauss-Seidel sweep at them."""
    terms = (
        dot(load(then.terms[0]), across),
        dot(load(then.terms[1]), across),
        dot(load(then.terms[2]), across),
        dot(load(then.terms[3]), across),
    )
    residual = dot(sub(load(now.origin), load(then.origin)), across)
    for row in range(TERMS):
        residual -= prior[row] * terms[row]
    for row in range(TERMS):
        fit.moments[row] = FORGETTING * fit.moments[row] + terms[row] * residual
        rest = 1.0 * fit.moments[row]
        for column in range(TERMS):
            cell = row * TERMS + column
            fit.products[cell] = FORGETTING * fit.products[cell] + terms[row] * terms[column]
            rest -= fit.products[cell] * fit.offsets[column] * (column != row)
        fit.offsets[row] = rest / (fit.products[row * TERMS + row] + PRIOR_WEIGHT)


@kernel
def _step(model: CourseModel, fit: Regression, prior: Weights) -> Vec3:
    sample, step = _sample(model, 0), Vec3(0.0, 0.0, 0.0)
    for term in range(TERMS):
        step = along(step, load(sample.terms[term]), prior[term] + fit.offsets[term])
    return step


@kernel
def predicted_step(model: CourseModel, seconds: float) -> Vec3:
    """Return how far the runner will be, some time later, from where it truly was."""
    near, far = SHOT_TICKS * DT, MISSILE_TICKS * DT
    short = _step(model, model.shot, SHOT_PRIOR)
    if seconds <= near:
        return scale(short, seconds / near)
    long = _step(model, model.missile, MISSILE_PRIOR)
    if seconds <= far:
        return lerp(short, long, (seconds - near) / (far - near))
    return along(long, load(model.drift), FAR_DRIFT * (seconds - far))
