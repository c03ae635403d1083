"""Matches as tidy tables, and plots of replays. `docs/analysis.md` describes them for users."""

from brainworks.analysis.comparison import compare
from brainworks.analysis.matches import match_table
from brainworks.analysis.plots import plot_heat_map, plot_timeline, plot_trajectories

__all__ = ["compare", "match_table", "plot_heat_map", "plot_timeline", "plot_trajectories"]
