"""Trains RLlib's PPO on a task: pip install "ray[rllib]" torch; python examples/rllib_ppo.py

With RAY_ADDRESS set, the env runners spread over that cluster.
"""

import gymnasium as gym
from ray.rllib.algorithms.ppo import PPOConfig
from ray.tune import register_env


def make_env(options):
    """Each env runner is a new process. The prefix makes it import the package."""
    return gym.make("brainworks:BrainWorks/StrafeJump-v0", **options)


if __name__ == "__main__":
    register_env("strafe_jump", make_env)
    algorithm = (
        PPOConfig()
        .environment("strafe_jump", env_config={"ticks_per_step": 4})
        .env_runners(num_env_runners=1, num_envs_per_env_runner=16, sample_timeout_s=600)
        .training(train_batch_size_per_learner=4000, minibatch_size=500, num_epochs=6, lr=5e-4)
        .build_algo()
    )
    for iteration in range(10):
        score = algorithm.train()["env_runners"]["episode_return_mean"]
        print(f"Iteration {iteration}: mean score {score:.2f}")
    algorithm.stop()
