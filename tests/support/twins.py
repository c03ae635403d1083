"""Two copies of a match, for the tests of non-interference."""

from collections import Counter

import numpy as np
import pytest

import brainworks
from brainworks.arena import kinds
from brainworks.bots import mind
from brainworks.core.jit.records import raw_bytes
from brainworks.core.vec import Vec3, store
from brainworks.engine import stages
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.engine.rules import STANDARD_RULES
from brainworks.envs.policies.script_percept import Percept, PerceptBatch
from brainworks.envs.rewards.task_state import TaskState
from brainworks.envs.spaces.buffer import ObservationBuffer
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.spec import V0
from brainworks.envs.spaces.v0.encode import ObservationOptions
from brainworks.nav.build import build_nav
from brainworks.sim.world import Game
from brainworks.view.camera_sense import EngineCamera
from support.oracle import Oracle, xyz
from support.scenes import interpret, observe_seat, occupants, place

ME = 0
MAX_TICKS = 40
DERIVED_EVERY = 8  # ticks between looks at what tasks and scripts are told, which is slow to build
ACTIONS = V0.action_sets["multidiscrete"]
OTHER_SPACES = [
    AgentInterface.parse(
        {"observation": ["entities", "compact", "minimal"], "memory": on, "routes": on}
    )
    for on in (False, True)
]


class LeakError(AssertionError):
    pass


def faculties(bot):
    own, goal = bot.mind, bot.mind.goal.kind
    return {
        "scouting": own.aim.reason == mind.SCOUTING,
        "attacking": own.aim.reason == mind.ATTACKING,
        "floor shot": own.aim.reason == mind.ATTACKING and own.aim.point.z < own.aim.body.z - 20,
        "firing": own.trigger.wished,
        "switching weapons": own.weapon != bot.percept.me.weapon,
        "hearing": any(enemy.heard for enemy in bot.percept.enemies),
        "chasing": goal == mind.CHASE,
        "searching": own.purpose.kind == mind.SEARCH,
        "planning": own.pickup_plan.searching,
        "fetching": goal == mind.ITEM,
        "fetching a drop": goal == mind.DROPPED_ITEM,
        "timing": (own.timers["until"] > bot.percept.time).any(),
        "dodging": own.dodge.way != 0,
        "tracking missiles": own.dodge.threats > 0,
        "strafe jumping": own.hop.active,
        "flying a link": own.travel.committed,
        "using a holdable": bot.command.use,
        "hearing kinds of sound": bot.percept.sound_count > 0,
        "missing an item": bot.percept.missed_at == bot.percept.time,
        "guessing places": (own.beliefs.enemies["count"] > 1).any(),
        "guessing a kit": (own.beliefs.enemies["armor"] > 0).any(),
        "inferring a respawn": own.beliefs.dues["due"].any(),
        "hunting": own.purpose.kind == mind.CHASE and own.focus.quarry == mind.NO_ENEMY,
        "pre-aiming": own.aim.reason == mind.PRE_AIMING,
        "controlling": own.search.terms.by_gain,
        "retreating": own.purpose.kind == mind.RETREAT,
        "lying in wait": own.purpose.kind == mind.AMBUSH,
        "taking cover": own.fight.cover_until > bot.percept.time,
        "side-stepping": own.footwork.active,
        "fitting a course": own.course.shot.offsets.any(),
        "shelling a corner": own.aim.reason == mind.SHELLING,
        "rocket jumping": own.jump_plan.phase == mind.FIRING,
        "sweeping": own.sweep.active,
    }


class Twins:
    """Two copies of one match. The second is then changed behind the player's back."""

    arena_name, oracle_type, spaces = "atrium", Oracle, OTHER_SPACES

    def __init__(self, seats, seed, warm_up, rules=STANDARD_RULES):
        self.arena = brainworks.load_arena(self.arena_name)
        self.np_random = np.random.default_rng(seed)
        self.engine = Engine.start(
            [MatchConfig(self.arena, occupants(seats), seed, rules=rules)] * 2
        )
        self.oracle = self.oracle_type(self.arena, ME)
        self.state, self.others = self.engine.state, range(1, len(seats))
        self.busy = Counter()  # ticks compared, for each faculty that was at work
        for _ in range(warm_up):
            self.tick()

    def tick(self):
        action = self.np_random.integers(ACTIONS.counts)
        self.engine.set_controls(ME, ACTIONS.decode([action, action], 2))
        self.engine.step()

    def reunite(self, ticks=30):
        """Make the worlds equal again, and play on for a while."""
        for array in self.state:
            raw_bytes(array)[1] = raw_bytes(array)[0]
        for _ in range(ticks):
            self.tick()

    def move_hidden_enemies(self):
        state, spots = self.state, xyz(build_nav(self.arena).spots["origin"])
        game = Game(state.worlds[1], state.players[1], state.commands[1], self.arena.level)
        for other in self.others:
            if self.oracle.notices_player(state, 0, other):
                continue
            for spot in self.np_random.choice(spots, 50):
                place(game, other, spot, self.np_random.uniform(0, 360))
                if not self.oracle.notices_player(state, 1, other):
                    break

    def change_what_enemies_carry(self):
        for other in self.others:
            status = self.state.players[1, other].status
            if not status.body.dead:
                status.health, status.armor = self.np_random.integers(1, 200, 2)
                status.ammo[1:] += self.np_random.integers(0, 50, 8)
                status.holdable = self.np_random.integers(3)

    def change_enemies_minds(self):
        """And the statistics, which are part of the truth, the player's own included."""
        self.state.players["stats"]["pickups"][1] += 1
        for other in self.others:
            self.state.minds[1, other].traits.aim_accuracy = self.np_random.random()
            self.state.percepts[1, other].key = self.np_random.integers(2**60)

    def change_hidden_items(self):
        world, entities = self.state.worlds[1], self.arena.entities
        for index in range(entities.item_count):
            hidden = not self.oracle.sees_any(self.state, 0, xyz(entities.items[index].origin))
            if hidden and self.np_random.random() < 0.3:
                world.item_due[index] = world.time + 50 * self.np_random.integers(-100, 400)

    def add_hidden_missile(self):
        shooter = self.state.players[1, 1]
        missile = shooter.missiles[shooter.missile_count]
        shooter.missile_count += 1
        spot = self.np_random.choice(xyz(build_nav(self.arena).spots["origin"]))
        for slot in (missile.origin, missile.source):
            store(slot, Vec3(*spot))
        store(missile.velocity, Vec3(*self.np_random.normal(0, 200, 3)))
        missile.weapon, missile.power, missile.resting = kinds.GRENADE, 1, False
        missile.fired_at = self.state.worlds[1].time

    def change_the_past_of_missiles(self):
        for other in self.others:
            shooter = self.state.players[1, other]
            for missile in shooter.missiles[: shooter.missile_count]:
                if missile.weapon != kinds.GRENADE:  # whose fuse would show it
                    missile.fired_at -= 200
                else:
                    store(missile.source, Vec3(*self.np_random.uniform(-500, 500, 3)))

    def add_hidden_drop(self):
        owner, now = self.state.players[1, 1], self.state.worlds[1].time
        drop = owner.drops[-1]
        store(drop.origin, Vec3(*self.np_random.choice(xyz(build_nav(self.arena).spots["origin"]))))
        drop.kind, drop.amount, drop.resting = kinds.RAILGUN, 10, True
        drop.vanishes_at, owner.drop_slots = now + 30_000, len(owner.drops)

    def compare(self):
        """Return for how many ticks the worlds differed and the player's share of them did not."""
        compared = 0
        for _ in range(MAX_TICKS):
            self.tick()
            if self.oracle.can_tell_apart(self.state):
                break
            shares = [self._bytes(name) for name in ("percepts", "commands", "minds")]
            shares += [
                observe_seat(self.engine, ME, ObservationOptions(on, on)) for on in (True, False)
            ]
            shares += [*self._other_observations(aids=compared % 2 == 0)]
            if compared % DERIVED_EVERY == 0:
                shares += [*self._task_state(), self._script_percepts()]
            if any(share[0].tobytes() != share[1].tobytes() for share in shares):
                raise LeakError(f"the player was affected after {compared} ticks")
            if any((raw_bytes(a)[0] != raw_bytes(a)[1]).any() for a in self.state):
                compared += 1
                self.busy.update(
                    name for name, on in faculties(self.engine.bot(0, ME)).items() if on
                )
        return compared

    def leaks(self, leak):
        """Compare with the senses as plain Python, and with any leak planted in them."""
        with pytest.MonkeyPatch.context() as patch:
            interpret(patch, stages.SENSES)
            if leak:
                leak(patch)
            try:
                self.compare()
            except LeakError:
                return True
        return False

    def _other_observations(self, aids):
        """The camera, which draws from the World, has a test of its own."""
        view, camera = self.engine.seat_view(), EngineCamera(self.engine)
        buffer = ObservationBuffer(view, camera, range(ME, ME + 1), self.spaces[aids])
        return buffer.observe_only(self.engine.all_worlds).values()

    def _task_state(self):
        """Return every array that a task's reward and ending can read."""
        now = TaskState(self.state.percepts[:, : ME + 1], self.engine.tables, goal=0)
        return list(vars(now).values())

    def _script_percepts(self):
        """Return all that a script can read, as text."""
        batch = PerceptBatch(self.engine.seat_view(), ME, self.engine.all_worlds)
        told = [Percept(batch, row) for row in range(2)]
        fields = [name for name in dir(told[0]) if not name.startswith("_")]
        values = [[getattr(own, name) for name in fields] for own in told]
        return np.array([repr([value for value in own if not callable(value)]) for own in values])

    def _bytes(self, name):
        return raw_bytes(getattr(self.state, name)).reshape(2, self.state.seats, -1)[:, ME]
