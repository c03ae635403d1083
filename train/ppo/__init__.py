"""`FastPPO`, a quicker form of Stable-Baselines3's PPO."""
