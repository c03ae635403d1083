"""A batch of episodes with one learner each. Every face of the environment is a layer on it."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Final, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray

from brainworks.arena.library import arena_for
from brainworks.arena.model import Arena
from brainworks.bots.explain import explain
from brainworks.core import rng
from brainworks.core.clock import DT, NEVER
from brainworks.core.errors import InputError, whole
from brainworks.core.kernels import source_digest
from brainworks.engine.atlas import Atlas
from brainworks.engine.batch import Engine
from brainworks.engine.setup import SEED_BITS, Setup, warn_of_crowding, whole_ticks_ms
from brainworks.engine.state import State
from brainworks.engine.workers import Indices
from brainworks.envs.actions import ACTION_KINDS
from brainworks.envs.errands import read_paces
from brainworks.envs.options import (
    DUEL,
    Lineup,
    Options,
    changed,
    lineup_changes,
    reset_options,
    with_seed,
)
from brainworks.envs.report import Mask, Report, outcome
from brainworks.envs.rewards import ERRAND, TERMS, read_totals
from brainworks.envs.screen import HUMAN, RGB_ARRAY, Screen
from brainworks.envs.seats import Observations, observe_into, observe_seat
from brainworks.sim.status import MAX_PLAYERS
from brainworks.view.text import Image

LEARNER: Final = 0  # the seat
MAX_WORLDS: Final = 2**17
MAX_THREADS: Final = 256
NO_SEED: Final = -1
SPARE_ATLAS_BYTES: Final = 128 * 2**20  # of arenas that are no longer in use


@dataclass
class Ledger:
    """What the episodes need to remember beside the engine's state, with a row for each world."""

    upcoming: list[Lineup]
    seeds: NDArray[np.int64]  # of the current episode, or NO_SEED before the first
    arenas: NDArray[np.object_]  # their names
    skills: NDArray[np.object_] | NDArray[np.float64]
    opponents: NDArray[np.object_]  # tuples of their names
    cut_at: NDArray[np.int64]  # ms on the match clock
    totals: NDArray[np.float64]  # of the reward terms, unweighted
    ended: Mask

    def copy(self) -> "Ledger":
        return Ledger(*(copy.copy(getattr(self, field.name)) for field in fields(self)))


@dataclass(frozen=True)
class Snapshot:
    """All that `set_state` needs. It can be pickled, for the release that made it."""

    release: str
    options: dict[str, Any]
    arenas: tuple[Arena, ...]
    state: State
    ledger: Ledger


class Step(NamedTuple):
    observations: Observations
    rewards: NDArray[np.float64]
    terminated: Mask
    truncated: Mask
    report: Report


class Episodes:
    def __init__(self, options: Options, count: object = 1, threads: object = 1) -> None:
        self.options = options
        self.count = whole("The number of environments", count, 1, MAX_WORLDS)
        self.actions = ACTION_KINDS[options.interface.actions]
        self.engine = Engine(self.count, whole("threads", threads, 1, MAX_THREADS))
        self._atlas_budget = SPARE_ATLAS_BYTES
        warn_of_crowding(options.lineup.arenas, 1 + len(options.lineup.opponents))
        self.screen = Screen(options.render_mode, options.render_size, LEARNER)
        self.ledger = Ledger(
            upcoming=[options.lineup] * self.count,
            seeds=np.full(self.count, NO_SEED, np.int64),
            arenas=np.empty(self.count, object),
            skills=np.zeros(self.count, float if options.mode == DUEL else object),
            opponents=np.empty(self.count, object),
            cut_at=np.zeros(self.count, np.int64),
            totals=np.zeros((self.count, len(TERMS))),
            ended=np.zeros(self.count, bool),
        )

    def set_next(self, worlds: object, given: Mapping[str, Any], seed: object) -> None:
        """Change some worlds' opponents and arena from their next episode on, or its seed."""
        chosen, changes = self.select(worlds), self.check_changes(given)
        first = None if seed is None else whole("A seed", seed, 0)
        for offset, world in enumerate(chosen):
            own = with_seed(changes, None if first is None else first + offset)
            self.ledger.upcoming[world] = changed(self.ledger.upcoming[world], own)

    def select(self, worlds: object) -> list[int]:
        """Return the indices that None, an index, several indices or a mask stand for."""
        if worlds is None:
            return list(range(self.count))
        picked = np.atleast_1d(worlds)  # type: ignore[call-overload]
        if picked.dtype == bool and picked.shape == (self.count,):
            picked = np.flatnonzero(picked)
        chosen = [whole("A world's index", world, 0, self.count - 1) for world in picked.tolist()]
        if len(set(chosen)) < len(chosen):
            raise InputError("A world is picked twice. If this is a mask, it must hold booleans.")
        return chosen

    def check_changes(self, given: object) -> dict[str, Any]:
        changes = lineup_changes(self.options.mode, reset_options(given))
        if "arenas" in changes:
            self._make_room()
            self.engine.atlas.add(changes["arenas"])  # so that a bad one fails here and now
        return changes

    def reset(
        self,
        chosen: Indices,
        changes: Sequence[Mapping[str, Any]] = (),
        entropy: np.random.Generator | None = None,
    ) -> None:
        """Begin new episodes. `changes`, one for each chosen world, hold for these alone.

        A world that has never had a seed draws its first from `entropy`.
        """
        ledger, setups = self.ledger, []
        if self.options.lineup.arenas[-1] not in self.engine.atlas:
            self.engine.atlas.add(self.options.lineup.arenas)  # all at once, which is quicker
        for order, world in enumerate(chosen.tolist()):
            lineup = changed(ledger.upcoming[world], changes[order] if changes else {})
            if ledger.upcoming[world].seed is not None:
                ledger.upcoming[world] = changed(ledger.upcoming[world], {"seed": None})
            seed = self._next_seed(world, entropy) if lineup.seed is None else lineup.seed
            start, ledger.cut_at[world] = self._window(seed)
            limits = self.options.time_limit, self.options.frag_limit
            arena = arena_for(lineup.arenas, seed)
            setups.append(Setup(arena, (None, *lineup.opponents), seed, *limits, start))
            ledger.seeds[world], ledger.arenas[world] = seed, arena.name
            ledger.opponents[world] = tuple(opponent.name for opponent in lineup.opponents)
            skills = tuple(opponent.skill for opponent in lineup.opponents)
            ledger.skills[world] = skills[0] if self.options.mode == DUEL else skills
        self.engine.reset(chosen, setups)
        self.screen.forget(chosen)
        ledger.totals[chosen], ledger.ended[chosen] = 0.0, False

    def step(self, actions: object, batched: bool, restart: bool = False) -> Step:
        """Play one step. With `restart`, worlds that have ended begin anew instead."""
        ledger, engine = self.ledger, self.engine
        self.require_started()
        intents = self.actions.decode(actions, self.count if batched else None)
        resting = np.flatnonzero(ledger.ended)
        if len(resting) and not restart:
            raise ResetNeeded("An episode has ended. Reset it before stepping again.")
        engine.intend(LEARNER, intents)
        self._play(np.flatnonzero(~ledger.ended))
        terms = self._reward_terms()
        if len(resting):
            self.reset(resting)
        percepts = engine.state.percepts[:, LEARNER]
        terminated = percepts["over"].copy()
        truncated = (percepts["time"] >= ledger.cut_at) & ~terminated
        ledger.ended = terminated | truncated
        return Step(self.observe(), terms.sum(axis=1), terminated, truncated, self.report(terms))

    def observe(self) -> Observations:
        interface = self.options.interface
        return observe_seat(self.engine, LEARNER, interface.aids, interface.camera)

    def observe_again(self, observations: Observations, chosen: Indices) -> None:
        interface = self.options.interface
        observe_into(observations, self.engine, LEARNER, interface.aids, interface.camera, chosen)

    def render(self) -> list[Image] | None:
        """Return a frame of each world, if that is the render mode."""
        self.require_started()
        if self.screen.mode == RGB_ARRAY:
            return self.screen.frames(self.engine, self.ledger.opponents)
        self.show()
        return None

    def show(self) -> None:
        """Update the window, if that is the render mode."""
        if self.screen.mode == HUMAN:
            self.screen.show(self.engine, self.ledger.opponents.tolist())

    def close(self) -> None:
        self.screen.close()
        self.engine.close()

    def report(self, terms: NDArray[np.float64] | None = None) -> Report:
        ledger, percepts = self.ledger, self.engine.state.percepts[:, LEARNER]
        tally, score = percepts["tally"], percepts["score"].copy()
        columns = {
            "score": score,
            "frags": tally["frags"].copy(),
            "deaths": tally["deaths"].copy(),
            "suicides": tally["suicides"].copy(),
            "skill": ledger.skills.copy(),
            "opponents": ledger.opponents.copy(),
            "arena": ledger.arenas.copy(),
            "seed": ledger.seeds.copy(),
        }
        if self.options.privileged:
            columns["privileged"] = self._truth()
        terms = np.zeros_like(ledger.totals) if terms is None else terms
        return Report(columns, terms, outcome(percepts), ledger.ended.copy())

    def explain(self, opponent: object, world: object) -> dict[str, Any]:
        self.require_started()
        row = whole("world", world, 0, self.count - 1)
        count = int(self.engine.state.percepts[row, LEARNER]["opponents"])
        return explain(self.engine.bot(row, 1 + whole("opponent", opponent, 0, count - 1)))

    def get_state(self) -> Snapshot:
        self.require_started()
        arenas, state = tuple(self.engine.atlas.arenas), self.engine.state.copy()
        return Snapshot(_release(), self._fixed(), arenas, state, self.ledger.copy())

    def set_state(self, snapshot: object) -> None:
        if not isinstance(snapshot, Snapshot):
            raise InputError(f"set_state needs what get_state returned, not {snapshot!r:.80}.")
        if snapshot.release != _release():
            raise InputError("This snapshot is from another release of BrainWorks Arena.")
        for name, own in self._fixed().items():
            if snapshot.options[name] != own:
                theirs = snapshot.options[name]
                raise InputError(f"This snapshot's {name} is {theirs}, and the env's is {own}.")
        if tuple(self.engine.atlas.arenas[: len(snapshot.arenas)]) != snapshot.arenas:
            self.engine.atlas = Atlas(snapshot.arenas)
        self.engine.state, self.ledger = snapshot.state.copy(), snapshot.ledger.copy()
        self.screen.forget(range(self.count))

    def require_started(self) -> None:
        if self.ledger.seeds.min() == NO_SEED:
            raise ResetNeeded("Reset the environment first.")

    def _reward_terms(self) -> NDArray[np.float64]:
        ledger, percepts, atlas = self.ledger, self.engine.state.percepts, self.engine.atlas
        before, ledger.totals = ledger.totals, np.zeros_like(ledger.totals)
        totals: Any = ledger.totals
        read_totals(percepts, LEARNER, totals)
        gains = ledger.totals - before
        if self.options.weights[ERRAND]:
            paces: Any = np.zeros(self.count)
            read_paces(percepts, LEARNER, atlas.levels.plans, atlas.navs, paces)
            gains[:, ERRAND] = paces * ~ledger.ended * DT * self.options.interface.ticks_per_step
        return gains * self.options.weights + 0.0  # no -0.0

    def _make_room(self) -> None:
        """A curriculum may go through arenas without end."""
        if self.engine.atlas.nbytes > self._atlas_budget:
            lineups = {
                id(lineup.arenas): lineup for lineup in [self.options.lineup, *self.ledger.upcoming]
            }
            self.engine.keep_only(arena for lineup in lineups.values() for arena in lineup.arenas)
            self._atlas_budget = self.engine.atlas.nbytes + SPARE_ATLAS_BYTES

    def _play(self, chosen: Indices) -> None:
        ticks = self.options.interface.ticks_per_step
        if not self.screen.watched:
            self.engine.step(ticks, chosen)
            return
        for _ in range(ticks):
            self.engine.step(1, chosen)
            self.screen.note_tick(self.engine)

    def _fixed(self) -> dict[str, Any]:
        return self.options.fixed() | {"num_envs": self.count}

    def _next_seed(self, world: int, entropy: np.random.Generator | None) -> int:
        """Each seed follows from the last, so a snapshot needs no generator's state."""
        last = int(self.ledger.seeds[world])
        if last == NO_SEED:
            return int(np.random.default_rng(entropy).integers(2**SEED_BITS))
        return rng.stream(last, 0, rng.NEXT_SEED)

    def _window(self, seed: int) -> tuple[float, int]:
        """Return the second at which an episode starts, and the millisecond at which it is cut.

        Short episodes sample the whole match clock, and vary in length so as not to end together.
        """
        seconds, limit = self.options.episode_seconds, self.options.time_limit
        if seconds is None:
            return 0.0, NEVER
        key = rng.stream(seed, 0, rng.EPISODE_WINDOW)
        length = seconds * rng.between(key, 0, 0.5, 1.5)
        start = rng.between(key, 1, 0.0, max(0.0, limit - 0.5 * length))
        return start, whole_ticks_ms(start + length)

    def _truth(self) -> NDArray[np.float32]:
        """Return each seat's origin, velocity, health, armour, weapon and whether it lives."""
        state = self.engine.state
        status = state.players["status"]
        body, seats = status["body"], np.arange(state.seats)
        vectors = [structured_to_unstructured(body[name]) for name in ("origin", "velocity")]
        scalars = np.stack([status["health"], status["armor"], status["weapon"], ~body["dead"]], -1)
        seated = seats < state.worlds["rules"]["player_count"][:, None]
        truth = np.zeros((self.count, MAX_PLAYERS, 10), np.float32)
        truth[:, : state.seats] = np.concatenate([*vectors, scalars], axis=-1) * seated[..., None]
        return truth


def _release() -> str:
    """Kernels trust the state blindly, so it must come from the very same source."""
    return source_digest(__name__)
