"""Small worlds for tests to arrange and play."""

import numpy as np

from brainworks.arena.collision import brushes
from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.level import Level, Levels
from brainworks.arena.model import Arena
from brainworks.arena.packing import Blueprint, pack
from brainworks.arena.placed import PlacedItem, PlacedSpawn
from brainworks.core.angles import STEP_DEGREES
from brainworks.core.jit.calls import direct
from brainworks.core.jit.records import new, zeros
from brainworks.core.vec import Vec3, store
from brainworks.engine import controller, stages
from brainworks.engine.arena_tables import ArenaTables, pack_tables
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.engine.tick_loop import play_ticks
from brainworks.envs.spaces.buffer import ObservationBuffer
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.sim.command import KEEP_WEAPON, Command
from brainworks.sim.tick import advance_worlds
from brainworks.sim.world import Game, Player, World, update_box
from brainworks.view.camera_sense import EngineCamera

REST = 24.125  # the height of a player's origin over the floor


def floor_arena(extra=(), items=(), triggers=(), spawns=None, surface=0, size=16000):
    """A floor at z = 0, with eight spawn spots in a far row unless others are given."""
    floor = brushes.box((-size, -size, -64), (size, size, 0), surface=surface)
    row = [PlacedSpawn(Vec3(-size + 32.0 + 64 * i, -size + 32.0, 24.0), 0.0) for i in range(8)]
    return Arena("floor", pack(Blueprint([floor, *extra], spawns or row, items, triggers)))


def level_in(arena, world):
    return Level(arena.solids._replace(placement=world.placement), arena.entities)


class Sim:
    """The rules alone, driven by raw commands."""

    def __init__(self, arena, players=2, seed=0, **rules):
        self.worlds = zeros(World, 1)
        self.players = zeros(Player, 1, players)[0]
        self.commands = zeros(Command, 1, players)[0]
        self.world = self.worlds[0]
        tables = (*arena.tables, arena.solids.wide_nodes, arena.solids.sides)
        self.levels = Levels(*pack_tables(ArenaTables().levels, [tables]))
        self.game = Game(self.world, self.players, self.commands, level_in(arena, self.world))
        settings = {"seed": seed, "player_count": players, "time_limit": 10**9, **rules}
        for name, value in settings.items():
            self.world.rules[name] = value
        loadout = self.players["loadout"]
        loadout["health"], loadout["weapon"] = 125, 1
        loadout["owns"][:, :2], loadout["ammo"][:, 1] = True, 100
        self.tick()

    def status(self, seat):
        return self.players[seat].status

    def place(self, seat, origin, yaw=0.0, pitch=0.0):
        place(self.game, seat, origin, yaw, pitch)

    def tick(self, *commands, ticks=1):
        """Play with one dict of command fields for each seat, and return the events."""
        happened = []
        for _ in range(ticks):
            self.commands[:] = 0
            self.commands["weapon"] = KEEP_WEAPON
            for seat, fields in enumerate(commands):
                for name, value in fields.items():
                    self.commands[seat][name] = value
            rows = self.players[None], self.commands[None]
            advance_worlds(np.arange(1), self.worlds, *rows, self.levels)
            happened += list(self.world.events[: self.world.event_count].copy())
        return happened


def place(game, seat, origin, yaw=0.0, pitch=0.0):
    """Put a player at rest at an origin. Two coordinates mean standing on z = 0."""
    body = game.players[seat].status.body
    store(body.origin, Vec3(*origin, REST) if len(origin) == 2 else Vec3(*origin))
    store(body.velocity, Vec3(0, 0, 0))
    body.yaw, body.pitch = round(yaw / STEP_DEGREES) % 65536, round(pitch / STEP_DEGREES)
    body.on_ground, body.timer, body.knocked_back = len(origin) == 2, 0, False
    update_box(game, seat)


def occupants(seats):
    """None stands for an agent."""
    return tuple(AgentInterface().seat if seat is None else seat for seat in seats)


def observe_seat(engine, seat, options, camera=None):
    """Return what an agent in a seat would observe, in every world."""
    interface = AgentInterface(observation_options=options, camera=camera)
    seats = range(seat, seat + 1)
    buffer = ObservationBuffer(engine.seat_view(), EngineCamera(engine), seats, interface)
    return buffer.observe_only(engine.all_worlds)


class Stage:
    """One world of the whole engine. A seat of None is a puppet, which obeys `order`."""

    def __init__(self, arena, seats, seed=0, **rules):
        self.engine = Engine.start([MatchConfig(arena, occupants(seats), seed, **rules)])
        state = self.engine.state
        self.world, self.players, self.minds = state.worlds[0], state.players[0], state.minds[0]
        self.percepts, self.commands, self.controllers = (
            state.percepts[0],
            state.commands[0],
            state.controllers[0],
        )
        self.game = Game(self.world, self.players, self.commands, level_in(arena, self.world))

    def status(self, seat):
        return self.players[seat].status

    def place(self, seat, origin, yaw=0.0, pitch=0.0):
        place(self.game, seat, origin, yaw, pitch)

    def bot(self, seat):
        return self.engine.bot(0, seat)

    def arm(self, seat, weapon, ammo=100):
        """Leave a player with this weapon alone, beside the gauntlet."""
        status = self.status(seat)
        status.owns[1:], status.ammo[:] = 0, 0
        status.owns[weapon], status.ammo[weapon] = 1, ammo
        status.weapon = status.selected = self.minds[seat].weapon = weapon

    def forget(self):
        """Wipe what everyone knows of the others, such as the noise of their spawning."""
        self.engine.state.awareness["track_count"] = 0
        self.engine.state.awareness["in_sight"] = 0
        self.percepts["enemy_count"] = 0

    def pin(self, seat):
        """Switch a bot's mind off and keep its senses."""
        self.minds[seat].awake = False
        self.commands[seat] = new(Command, weapon=KEEP_WEAPON)

    def order(self, seat, **parts):
        """Set a puppet's controls, by the lower-case names of its parts."""
        controls = np.zeros((1, controller.CONTROL_COUNT))
        for name, value in ({"weapon": KEEP_WEAPON} | parts).items():
            controls[0, getattr(controller, name.upper())] = value
        self.engine.set_controls(seat, controls)

    def tick(self, ticks=1):
        self.engine.step(ticks)

    def run(self, *stages):
        """Play only some of a tick's stages."""
        for stage in stages:
            stage.run(self.engine.state, self.engine.tables, self.engine.all_worlds)

    def enemies(self, seat):
        percept = self.percepts[seat]
        return list(percept.enemies[: percept.enemy_count])

    def events(self, kind):
        return [e for e in self.world.events[: self.world.event_count] if e.kind == kind]

    def ticks_until(self, condition, limit=400):
        """Return how many ticks pass until a condition holds, or None."""
        for tick in range(1, limit + 1):
            self.tick()
            if condition():
                return tick
        return None


def hall(extra=(), items=(), triggers=(), size=2048):
    """A floor that is small enough to find routes on quickly."""
    return floor_arena(extra, items, triggers, size=size)


def item(kind, x, y, floor=0.0, **options):
    return PlacedItem(KIND_NAMES.index(kind), Vec3(x, y, floor + 16.0), **options)


def interpret(patch, plain):
    """Have engines run one stage as plain Python, so that it can be patched."""

    def linked(stage):
        return stage.entry_point.py_func if stage is plain else direct(stage.entry_point)

    functions = tuple(map(linked, stages.TICK_STAGES))
    patch.setattr("brainworks.engine.engine._play_ticks", play_ticks.py_func)
    patch.setattr("brainworks.engine.engine.linked_stages", lambda: functions)
