"""The stages that a recipe chains. Each is a `Stage` that plays and learns a round at a time."""

from typing import Any, Final

from brainworks.train.stages.curriculum import Curriculum
from brainworks.train.stages.imitation import Cloning, Dagger
from brainworks.train.stages.league import LeaguePlay
from brainworks.train.stages.ppo import Ppo
from brainworks.train.stages.self_play import SelfPlay
from brainworks.train.stages.stage import Stage

STAGES: Final[dict[str, type[Stage[Any]]]] = {
    "cloning": Cloning,
    "dagger": Dagger,
    "ppo": Ppo,
    "curriculum": Curriculum,
    "self-play": SelfPlay,
    "league": LeaguePlay,
}
