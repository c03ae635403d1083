"""Pictures, video and replays."""
