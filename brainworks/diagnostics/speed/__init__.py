"""The measurements of `brainworks speed`. `docs/speed.md` gives their methods."""
