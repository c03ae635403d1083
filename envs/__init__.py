"""The environments. Each module here is the API of one RL library, over `batch/env.py`.

`single` and `vector` are Gymnasium's, `sb3` is Stable-Baselines3's, and `pettingzoo` is
PettingZoo's. `recording` wraps an env to write replays, and `layout` names what is observed.
"""
