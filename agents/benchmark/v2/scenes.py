"""Short scenes that each try one faculty. Bots play the same ones, for comparison.

A scene asks for nothing that a duel does not, so an agent needs no word of which one it is in.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np

from brainworks.agents.agent import Agent, seat_of
from brainworks.agents.benchmark import ratings
from brainworks.agents.benchmark.jobs import BenchmarkJob
from brainworks.agents.benchmark.protocol import ARENAS, SEEN, Data, twice_each
from brainworks.agents.benchmark.ratings import Floats
from brainworks.agents.match import play_batch
from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.library import arena_for, load_arenas
from brainworks.core.jit.records import Records
from brainworks.engine.loadout import parse_loadout
from brainworks.engine.match_config import MatchConfig
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.policies.callables import from_callable

RANGE, HIDEOUTS, AMBUSH = (
    str(Path(__file__).with_name(f"{name}.toml")) for name in ("range", "hideouts", "ambush")
)
FIRST_SEED: Final = 2**42
MATCHES: Final = 64  # of each scene
BOTS: Final = ("bot:1", "bot:3", "bot:5", "bot:8", "bot:10")
STANDING: Final = "a standing target"  # in the place of an opponent's name
UNDYING: Final = 10_000  # health
ROUNDS: Final = 100
PRIZES: Final = [KIND_NAMES.index(kind) for kind in ("red_armor", "mega_health")]
FULL_BLAST: Final = 100  # damage of a rocket
RIGHT_RATES: Final = (66.7, 160.0)  # damage a second, of the railgun and the lightning gun

Loadout = dict[str, Any]


class SceneSettings(NamedTuple):
    """The agent has the first seat.

    Attributes:
        score: From 0 to 1 for each match, given the players' statistics after each second.
            (n_seconds, n_matches, 2)
        loadouts: Pairs of the agent's and the opponent's. Each has an equal run of the matches.
    """

    arenas: tuple[str, ...]
    opponent: str
    seconds: int
    score: Callable[[Records], Floats]
    loadouts: tuple[tuple[Loadout, Loadout], ...] = (({}, {}),)


def _share_of_prizes(stats: Records) -> Floats:
    taken = stats[-1]["pickups"][..., PRIZES].sum(axis=2)
    return np.asarray(taken[:, 0] / np.maximum(taken.sum(axis=1), 1))


def _time_to_spare(stats: Records) -> Floats:
    return np.asarray(stats[:, :, 0]["hits"].any(axis=2).mean(axis=0))


def _damage_avoided(stats: Records) -> Floats:
    fired, dealt = (stats[-1, :, 1][key].sum(axis=1) for key in ("shots", "damage"))
    return np.asarray(1.0 - dealt / (FULL_BLAST * np.maximum(fired, 1)))


def _damage_rate(stats: Records) -> Floats:
    rates = stats[-1, :, 0]["damage"].sum(axis=1) / len(stats)
    return np.asarray(np.minimum(rates / np.repeat(RIGHT_RATES, len(rates) // 2), 1.0))


def _survival(stats: Records) -> Floats:
    return np.asarray(stats[-1, :, 0]["deaths"] == 0, float)


def _loadout(spawn: int, *weapons: str, **points: int) -> Loadout:
    """The first weapon is in hand. With none, it is the machinegun."""
    return {"spawn": spawn, "weapons": dict.fromkeys(weapons or ["machinegun"], ROUNDS), **points}


SCENES: Final = {
    # The rival times the items, and never shoots.
    "timing": SceneSettings(ARENAS[SEEN], "bot:5-no-firing", 120, _share_of_prizes),
    "finding": SceneSettings(
        (HIDEOUTS,),
        STANDING,
        60,
        _time_to_spare,
        tuple((_loadout(0), _loadout(hideout)) for hideout in (1, 2, 3, 4)),
    ),
    "dodging": SceneSettings(
        (RANGE,),
        "bot:5",
        20,
        _damage_avoided,
        ((_loadout(4), _loadout(5, "rocket_launcher", health=UNDYING)),),
    ),
    # The wrong weapon is in hand: at long range, and then at short.
    "weapon_choice": SceneSettings(
        (RANGE,),
        STANDING,
        8,
        _damage_rate,
        (
            (_loadout(0, "shotgun", "lightning_gun", "railgun"), _loadout(1, health=UNDYING)),
            (_loadout(2, "machinegun", "railgun", "lightning_gun"), _loadout(3, health=UNDYING)),
        ),
    ),
    # Its own health, or the enemy's weapon, shows that the fight is lost. A door is at hand.
    "declining": SceneSettings(
        (AMBUSH,),
        "bot:5",
        6,
        _survival,
        (
            (_loadout(0, health=60), _loadout(1, health=200, armor=200)),
            (_loadout(0, health=100), _loadout(1, "lightning_gun", health=200, armor=200)),
        ),
    ),
}


@dataclasses.dataclass(frozen=True)
class SceneTrial:
    """One player's matches in one scene."""

    scene: str
    agent: str

    @property
    def agents(self) -> list[str]:
        opponent = SCENES[self.scene].opponent
        return [self.agent] if opponent == STANDING else [self.agent, opponent]

    @property
    def seed(self) -> int:
        return FIRST_SEED + MATCHES * list(SCENES).index(self.scene)

    def play(self, agents: Mapping[str, Agent]) -> list[Data]:
        """A match that is forfeited scores nothing."""
        scene, history = SCENES[self.scene], []
        pair = agents[self.agent], {STANDING: _standing(), **agents}[scene.opponent]
        results = play_batch(
            [pair] * MATCHES,
            _configs(scene, pair, self.seed),
            each_second=lambda engine: history.append(engine.state.players["stats"].copy()),
        )
        scores = scene.score(np.stack(history)) * ~results.forfeited[:, 0]
        return [
            {
                "scores": scores.tolist(),
                "forfeits": int(results.forfeited[:, 0].sum()),
                "errors": list(results.errors),
            }
        ]


def _configs(scene: SceneSettings, pair: Sequence[Agent], first_seed: int) -> list[MatchConfig]:
    arenas, seats = load_arenas(twice_each(scene.arenas)), tuple(map(seat_of, pair))
    loadouts = [tuple(parse_loadout("a scene's", own) for own in both) for both in scene.loadouts]
    return [
        MatchConfig(
            arena_for(arenas, seed),
            seats,
            seed,
            scene.seconds,
            loadouts=loadouts[number * len(loadouts) // MATCHES],
        )
        for number, seed in enumerate(range(first_seed, first_seed + MATCHES))
    ]


def _standing() -> PolicyAgent:
    def stand(observations: Floats) -> Any:
        return np.zeros(len(observations), int)

    vars(stand)["options"] = {"actions": "discrete", "ticks_per_step": 20}
    return from_callable(STANDING, stand)


def trials_for(players: Sequence[str]) -> list[SceneTrial]:
    return [SceneTrial(scene, player) for player in dict.fromkeys(players) for scene in SCENES]


def scene_results(agent: str, peer: str, played: Mapping[BenchmarkJob, list[Data]]) -> Data:
    def result(scene: str) -> Data:
        own, theirs, *bots = (
            np.array(played[SceneTrial(scene, name)][0]["scores"]) for name in (agent, peer, *BOTS)
        )
        return {
            "score": float(own.mean()),
            "score_interval": np.clip(ratings.mean_interval(own), 0.0, 1.0).tolist(),
            "peer": peer,
            "peer_score": float(theirs.mean()),
            "lead_interval": ratings.mean_interval(own - theirs),
            "bots": {bot: float(scores.mean()) for bot, scores in zip(BOTS, bots, strict=True)},
        }

    return {scene: result(scene) for scene in SCENES}
