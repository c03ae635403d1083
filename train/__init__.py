"""Training by recipe. `run.py` takes a `recipe` through its `stages`, which share a `trainer`.

`ppo/` is the PPO implementation, `models.py` the public API, and each `.toml` a built-in recipe.
"""
