"""The batched environment behind the API of every RL library. Start with `env.py`."""
