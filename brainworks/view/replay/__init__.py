"""Replays: what happened in a match, in one file that needs nothing else to be shown."""

from brainworks.view.replay.reader import Replay, ReplayWarning, load_replay

__all__ = ["Replay", "ReplayWarning", "load_replay"]
