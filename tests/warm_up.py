"""Compiles the kernels once, so that parallel test workers do not each do it."""

import gymnasium as gym

env = gym.make("brainworks:BrainWorks/Duel-v0")
env.reset(seed=0)
env.step(env.action_space.sample())
