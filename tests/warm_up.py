"""Compiles the kernels once, side by side, so that test workers do not wait for each other."""

import gymnasium as gym

env = gym.make("brainworks:BrainWorks/Duel-v0", arena="random:0")  # one that needs the explorer
env.reset(seed=0)
env.step(env.action_space.sample())
