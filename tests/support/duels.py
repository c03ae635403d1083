"""Arranging fights for the tests of the rules."""

from brainworks.arena.kinds import MACHINEGUN
from brainworks.core.vec import ZERO, Vec3, load
from brainworks.sim import events
from brainworks.sim.combat.damage import Damage, apply_damage
from support.scenes import Sim, floor_arena

FIRE = {"fire": True}
FOREVER = 10**9


def duel(weapon=MACHINEGUN, *others, seed=0, **scenery):
    """Seat 0 stands at (0, 0) facing +x, so its muzzle is (14, 0, 50). All have 100 health."""
    others = others or [(0, -4000)]
    sim = Sim(floor_arena(**scenery), players=1 + len(others), seed=seed)
    for seat, origin in enumerate([(0, 0), *others]):
        sim.place(seat, origin)
        sim.status(seat).health = 100
    arm(sim, 0, weapon)
    return sim


def arm(sim, seat, weapon, ammo=100):
    status = sim.status(seat)
    status.owns[weapon], status.ammo[weapon] = 1, ammo
    status.weapon = status.selected = weapon


def shoot(sim, ticks=1):
    """Pull seat 0's trigger for the first of some ticks, and return their events."""
    return sim.tick(FIRE) + sim.tick(ticks=ticks - 1)


def hit(sim, victim, amount, attacker=0, cause=MACHINEGUN, splash=False):
    """Deal a blow along +x, between ticks."""
    apply_damage(
        sim.game, victim, Damage(attacker, cause, amount, Vec3(1.0, 0.0, 0.0), ZERO, splash)
    )


def of_kind(happened, kind):
    return [event for event in happened if event["kind"] == kind]


def damage_to(happened, seat):
    return [int(e["amount"]) for e in of_kind(happened, events.DAMAGE) if e["target"] == seat]


def ticks_until(sim, kind, *commands, limit=3000):
    """Count the ticks up to and including the next event of a kind; None if there is none."""
    played = (tick for tick in range(1, limit + 1) if of_kind(sim.tick(*commands), kind))
    return next(played, None)


def origin_of(sim, seat=0):
    return load(sim.status(seat).body.origin)


def velocity_of(sim, seat=0):
    return load(sim.status(seat).body.velocity)
