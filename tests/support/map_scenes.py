"""Small Quake 3 maps to play the rules in."""

from brainworks.arena.bsp.blueprint import read_blueprint
from brainworks.arena.model import Arena
from brainworks.arena.packing import pack
from support.bsp_writer import bsp_bytes
from support.scenes import Sim


def arena_of(*entities, **parts):
    return Arena("map", pack(read_blueprint(bsp_bytes(entities, **parts))[0]))


def scene(*entities, at=(0, 0), **parts):
    sim = Sim(arena_of(*entities, **parts))
    sim.place(0, at)
    sim.place(1, (900, 900))
    sim.status(0).health = 100
    return sim
