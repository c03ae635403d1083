"""The real game: playing on its servers, and reading its demos."""
