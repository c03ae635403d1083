"""The policy networks: the shared one of the pretrained agents, and plain MLPs.

`policies` builds them in torch. `shared_numpy` and `mlp_numpy` are their forward passes without it.
"""
