"""Rewards and termination. `terms.py` lists the reward's terms."""
