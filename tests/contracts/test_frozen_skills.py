"""The skills above 5 change nothing that is frozen at 5. As a script, this alters them."""

import json
import subprocess
import sys

import pytest

SKILL_6 = {"reaction": 0.01, "sight": 1.5, "aim_speed": 0.5, "aim_accuracy": 0.99, "timing": 5}


def change_skill_6():
    """Give it other senses and another wrist, before anything else reads the table."""
    from brainworks.bots import skill

    for name, value in SKILL_6.items():
        skill.GRADUAL[name] = (*skill.GRADUAL[name][:6], value)


def frozen_facts():
    import gymnasium as gym
    import numpy as np

    from brainworks.agents.benchmark import benchmark, ratings, shards, v1
    from brainworks.train.recipe import BUILTIN, Recipe, load_recipe
    from brainworks.train.settings import CURRICULUM_CEILING

    env = gym.make("BrainWorks/Duel-v0", arena="box", skill=5).unwrapped
    env.reset(seed=0)
    state = env._batch.engine.state
    wrist = state.controllers[0, 0][["aim_speed", "aim_accuracy", "reaction"]]
    shards.MATCH_SECONDS = 2.0
    stages = [{"kind": kind} for kind in ("dagger", "curriculum", "self-play")]
    return {
        "senses": state.awareness["acuity"][0, 0].tolist(),
        "wrist": wrist.tolist(),
        "play": [env.step(env.expert_actions())[0] for _ in range(100)][-1].tolist(),
        "protocol": benchmark("random", quick=True, protocol=1),
        "above the ladder": ratings.equivalent_skill(v1.SKILLS, np.ones(5)),
        "defaults": Recipe.model_validate({"stage": stages}).as_data(),
        "recipes": [load_recipe(path.stem)[1].as_data() for path in sorted(BUILTIN.glob("*.toml"))],
        "ceiling": CURRICULUM_CEILING,
    }


def top_bot():
    from brainworks.bots.profile import parse_bot, traits_of
    from brainworks.bots.skill import MAX_SKILL

    bot = parse_bot(MAX_SKILL)
    return [bot.name, traits_of(bot)["senses"]["reaction"].item()]


@pytest.mark.slow
def test_the_skills_above_5_leave_the_agent_the_protocol_and_the_recipes_as_they_were():
    (top, facts), (new_top, new_facts) = (
        json.loads(subprocess.check_output([sys.executable, __file__, *words]))
        for words in ([], ["change"])
    )
    assert (top, new_top) == (["bot:10", 0.12], ["bot:10", 0.01])
    assert (facts["senses"], facts["wrist"]) == ([0.12, 3, 0.075, 1, 1, 5], [1, 0.862, 0.12])
    assert (facts["above the ladder"], facts["defaults"]["stage"][0]["teacher"]) == (5, 5)
    assert new_facts == facts


if __name__ == "__main__":
    if sys.argv[1:]:
        change_skill_6()
    print(json.dumps([top_bot(), frozen_facts()]))
