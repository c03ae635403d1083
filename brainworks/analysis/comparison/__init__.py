"""Statistics over training seeds. `docs/comparing.md` describes them for users."""

from brainworks.analysis.comparison.run import compare

__all__ = ["compare"]
