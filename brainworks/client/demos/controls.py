"""Infers a player's keys and mouse, which a demo does not hold, from what they brought about."""

import itertools
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.client.mirror.mirror import Mirror
from brainworks.core.angles import STEP_DEGREES, wrap
from brainworks.core.clock import DT, TICK_MS
from brainworks.core.jit.records import Records, copy_first, raw_bytes, zeros
from brainworks.engine.controller import (
    FIRE,
    FORWARD,
    PITCH,
    RIGHT,
    UP,
    USE,
    WEAPON,
    YAW,
    Controls,
    idle_controls,
)
from brainworks.sim.combat.weapons import LOWER_MS
from brainworks.sim.command import FULL, Command

KEYS: Final = tuple(itertools.product((0, 1, -1), repeat=2))  # a tie goes to the first


class ControlReader:
    """Call `follow` after each of a mirror's ticks.

    Attributes:
        rows: The controls that led to each tick after the first.
    """

    def __init__(self, mirror: Mirror) -> None:
        self._mirror, self._keys = mirror, zeros(Command, 1)
        self._statuses = mirror.engine.state.players["status"][:, mirror.seating.own_seat]
        self._before = copy_first(self._statuses, 1)
        self.rows: list[NDArray[np.float64]] = []

    def follow(self) -> None:
        now, row = copy_first(self._statuses, 1), idle_controls(1)[0]
        percept = self._mirror.engine.state.percepts[0, self._mirror.seating.own_seat]
        before, after = self._before[0], now[0]
        if not (before.body.dead or after.body.dead):
            row[FIRE], row[USE] = after.firing, after.use_held
            row[UP] = 1 if after.body.jump_held else -1 if after.body.crouched else 0
            if percept.teleported_at != percept.time:
                row[YAW] = wrap((after.body.yaw - before.body.yaw) * STEP_DEGREES)
                row[PITCH] = (after.body.pitch - before.body.pitch) * STEP_DEGREES
                row[[FORWARD, RIGHT]] = min(KEYS, key=lambda keys: self._miss(keys, row, after))
                raw_bytes(self._statuses)[:] = raw_bytes(now)
            if after.weapon != before.weapon and self.rows:  # it was chosen a lowering ago
                self.rows[-min(LOWER_MS // TICK_MS, len(self.rows))][WEAPON] = after.weapon
        self.rows.append(row)
        self._before = now
        wrist = self._mirror.engine.state.controllers[0, percept.seat].wrist
        wrist.yaw.speed, wrist.pitch.speed = row[YAW] / DT, row[PITCH] / DT

    def _miss(self, keys: tuple[int, ...], row: NDArray[np.float64], after: Records) -> float:
        """Return how far from the true velocity these keys would have led."""
        raw_bytes(self._statuses)[:], command = raw_bytes(self._before), self._keys[0]
        body = self._statuses[0].body
        body.yaw, body.pitch = after.body.yaw, after.body.pitch
        command.forward, command.right, command.up = (FULL * own for own in (*keys, int(row[UP])))
        self._mirror.predict(self._keys)
        made, true = body.velocity, after.body.velocity
        return float(abs(made.x - true.x) + abs(made.y - true.y))


def held_for_a_step(rows: list[NDArray[np.float64]]) -> Controls:
    """Return one row: the first tick's keys, the whole turn, and any press of a button."""
    ticks = np.array(rows)
    step = ticks[:1].copy()
    step[0, [YAW, PITCH]] = ticks[:, [YAW, PITCH]].sum(axis=0)
    step[0, [FIRE, USE, WEAPON]] = ticks[:, [FIRE, USE, WEAPON]].max(axis=0)
    return step
