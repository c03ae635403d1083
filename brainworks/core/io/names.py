"""Names that users chose, made safe to show."""


def sanitize(line: str) -> str:
    """Keep a line from steering a terminal."""
    return "".join(c if c.isprintable() else "?" for c in line)
