"""The Gymnasium and Stable-Baselines3 faces of the engine."""
