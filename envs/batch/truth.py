"""The truth about each world, for critics and probes. An agent must not be shown it."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.angles import STEP_DEGREES
from brainworks.core.clock import NEVER
from brainworks.core.jit.records import Records
from brainworks.core.vec import xyz
from brainworks.engine.engine import Engine
from brainworks.sim.status import CARRIED, MAX_PLAYERS

PRIVILEGED_SHAPE: Final = (MAX_PLAYERS, 10)
TEAM_STATE_SHAPE: Final = (MAX_PLAYERS + 2, PRIVILEGED_SHAPE[1])  # with a row for each team
LABELLED_MISSILES: Final = 32

Columns = dict[str, NDArray[Any]]


def privileged_state(engine: Engine) -> NDArray[np.float32]:
    """Return every seat's origin, velocity, health, armour, weapon and life, by world."""
    own = _players(engine)
    scalars = np.stack([own[name] for name in ("health", "armor", "weapon", "alive")], -1)
    return _by_seat(engine, np.concatenate([own["origin"], own["velocity"], scalars], -1))


def flag_state(engine: Engine) -> NDArray[np.float32]:
    """Return each team's flag's origin, state and carrier, and the team's score, by world."""
    flags, players = engine.state.worlds["team_flags"], engine.state.players
    carriers = xyz(players["status"]["body"]["origin"])[
        engine.all_worlds[:, None], flags["carrier"]
    ]
    origins = np.where(
        (flags["state"] == CARRIED)[..., None], carriers, xyz(flags["drop"]["origin"])
    )
    scores = engine.state.percepts["team"]["scores"][:, 0]
    rows = np.zeros((*flags.shape, PRIVILEGED_SHAPE[1]), np.float32)
    rows[..., :6] = np.dstack([origins, flags["state"], flags["carrier"], scores])
    return rows


def own_first(by_seat: NDArray[Any], learners: int) -> NDArray[Any]:
    """Give each learner a row, in which its own seat comes before the others."""
    orders = [[own, *(s for s in range(MAX_PLAYERS) if s != own)] for own in range(learners)]
    return by_seat[:, orders].reshape(-1, *by_seat.shape[1:])


def probe_labels(engine: Engine, learners: int) -> Columns:
    """Return float32 arrays of fixed shapes, with a row for each learner."""
    seats = {f"player_{name}": own for name, own in _players(engine).items()} | _goals(engine)
    labels = {name: own_first(_by_seat(engine, own), learners) for name, own in seats.items()}
    labels["player_offset"] = _offsets(labels)
    shared = _items(engine) | _missiles(engine)
    return labels | {
        n: own.astype(np.float32).repeat(learners, axis=0) for n, own in shared.items()
    }


def _players(engine: Engine) -> Columns:
    status = engine.state.players["status"]
    body = status["body"]
    return {
        "seated": np.ones(body.shape),
        "alive": ~body["dead"],
        **{name: xyz(body[name]) for name in ("origin", "velocity")},
        **{name: body[name] * STEP_DEGREES for name in ("yaw", "pitch")},
        **{name: status[name] for name in ("health", "armor", "weapon")},
    }


def _goals(engine: Engine) -> Columns:
    minds = engine.state.minds
    is_bot = minds["awake"] & ~engine.state.controllers["in_use"]
    return {
        "bot_goal": np.where(is_bot, minds["goal"]["kind"], -1),
        "bot_goal_origin": xyz(minds["goal"]["place"]) * is_bot[..., None],
    }


def _by_seat(engine: Engine, values: NDArray[Any]) -> NDArray[np.float32]:
    """Pad with zeros, up to the most players."""
    state = engine.state
    padded = np.zeros((len(values), MAX_PLAYERS, *values.shape[2:]), np.float32)
    padded[:, : state.seats] = values
    padded[np.arange(MAX_PLAYERS) >= state.worlds["rules"]["player_count"][:, None]] = 0.0
    return padded


def _offsets(labels: Columns) -> NDArray[np.float32]:
    """Return where each player is from the learner: ahead, right and up."""
    x, y, z = np.moveaxis(labels["player_origin"] - labels["player_origin"][:, :1], -1, 0)
    yaw = np.radians(labels["player_yaw"][:, :1])
    level = x * np.cos(yaw) + y * np.sin(yaw), x * np.sin(yaw) - y * np.cos(yaw)
    offsets: NDArray[np.float32] = np.stack([*level, z], -1) * labels["player_seated"][..., None]
    return offsets


def _items(engine: Engine) -> Columns:
    worlds = engine.state.worlds
    entities: Records = engine.tables.levels.map_entities
    arenas, due = worlds["rules"]["arena"], worlds["item_due"]
    exists = np.arange(due.shape[1]) < entities["item_count"][arenas, None]
    waits = np.maximum(due - worlds["time"][:, None], 0) / 1000
    return {
        "item_kind": np.where(exists, entities["items"]["kind"][arenas], -1),
        "item_origin": xyz(entities["items"]["origin"])[arenas] * exists[..., None],
        "item_present": exists & (waits == 0),
        "item_wait": np.where(due == NEVER, -1.0, waits) * exists,
    }


def _missiles(engine: Engine) -> Columns:
    players = engine.state.players
    flying = np.arange(players["missiles"].shape[-1]) < players["missile_count"][..., None]
    world, seat, slot = np.nonzero(flying)
    place = np.arange(len(world)) - np.searchsorted(world, world)  # among those of its world
    world, seat, slot, place = (
        own[place < LABELLED_MISSILES] for own in (world, seat, slot, place)
    )
    missiles, shape = players["missiles"][world, seat, slot], (len(players), LABELLED_MISSILES)
    labels = {"missile_kind": np.full(shape, -1.0)}
    labels["missile_kind"][world, place] = missiles["weapon"]
    for name in ("origin", "velocity"):
        labels[f"missile_{name}"] = np.zeros((*shape, 3))
        labels[f"missile_{name}"][world, place] = xyz(missiles[name])
    return labels
