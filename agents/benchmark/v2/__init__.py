"""Protocol 2: the whole ladder, played adaptively, in several groups of matches and scenes."""
