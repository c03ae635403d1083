"""Finds the lines on which a TOML file's entries begin, which its parser does not tell."""

import re
from collections import defaultdict

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*'''
    r"|\[\[[ \t]*(?P<section>[A-Za-z_]+)[ \t]*\]\]|(?P<key>\w+)[ \t]*=|(?P<mark>[\[\]{}\n])",
    re.DOTALL,
)
_ENTRY = re.compile(r"\b([a-z_]+) #(\d+)")


def entry_lines(text: str) -> dict[str, list[int]]:
    """Return, for each top-level list of tables in valid TOML, the line of each entry."""
    lines: dict[str, list[int]] = defaultdict(list)
    line, depth, key = 1, 0, ""
    for token in _TOKEN.finditer(text):
        if token["section"]:
            lines[token["section"].lower()].append(line)
        elif token["key"] and depth == 0:
            key = token["key"].lower()
        elif token["mark"] == "{" and depth == 1:
            lines[key].append(line)
        depth += (token["mark"] in ("[", "{")) - (token["mark"] in ("]", "}"))
        line += token[0].count("\n")
    return lines


def line_of(message: str, text: str) -> int | None:
    """Return the line of the first entry that a message names, as in "box #3"."""
    named = _ENTRY.search(message)
    lines = entry_lines(text)[named[1]] if named else []
    return lines[int(named[2]) - 1] if named and 0 < int(named[2]) <= len(lines) else None
