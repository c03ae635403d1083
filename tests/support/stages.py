"""A small stage of training, ready to play."""

from brainworks.train.recipe import Recipe
from brainworks.train.stages import STAGES
from brainworks.train.trainer import Trainer


def stage_of(folder, worlds=8, env=None, threads=1, **settings):
    small = {"network": {"layers": [32, 32]}, "ppo": {"n_steps": 32, "batch_size": 128}}
    options = {"arena": "box", "episode_seconds": 4} | (env or {})
    plan = Recipe.model_validate(small | {"worlds": worlds, "env": options, "stage": [settings]})
    trainer = Trainer(plan, 0, folder, threads, "cpu")
    trainer.prepare(plan.stage[0], afresh=True)
    stage = STAGES[settings["kind"]](trainer, plan.stage[0], {})
    trainer.begin(stage.on_episode_end)
    return stage


def seated(stage):
    stage.trainer.env.reset()
    return [(info["arena"], *info["opponents"]) for info in stage.trainer.env.reset_infos]
