"""Puts the viewer and a match into one page, which loads nothing."""

import html
import json
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any, Final

from numpy.typing import NDArray

from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.core.errors import InputError
from brainworks.core.io.files import atomic_write, check_new, writing
from brainworks.view.mind.knowledge import MatchTimeline
from brainworks.view.web import contents
from brainworks.view.web.archive import Archive

MAX_PLAYER_SECONDS: Final = 7200  # summed over the players; a browser unpacks it all at once
NOTEBOOK_HEIGHT: Final = 640  # pixels

# A curve's times on the match clock, and its values.
Curves = Mapping[str, tuple[NDArray[Any], NDArray[Any]]]


def most_seconds(players: int) -> int:
    return MAX_PLAYER_SECONDS // players


def check_span(players: int, start: float, seconds: float) -> None:
    if seconds > (most := most_seconds(players)):
        raise InputError(
            f"A page holds up to {most} s of a match of {players} players, and this is "
            f"{seconds:g} s. Choose a part, such as --start {start:g} --seconds {most}, and then "
            f"--start {start + most:g} --seconds {most}."
        )


def ticks_of(timeline: MatchTimeline, start: float, end: float) -> range:
    """Take in both ends, which are seconds into the match."""
    first, last = (min(round(s * TICKS_PER_SECOND), len(timeline) - 1) for s in (start, end))
    return range(first, last + 1)


def page_of(
    timeline: MatchTimeline,
    ticks: range,
    seat: int = 0,
    curves: Curves | None = None,
    cut_off: bool = False,
) -> str:
    info, archive = timeline.match_info, Archive()
    check_span(len(info.names), ticks.start / TICKS_PER_SECOND, (len(ticks) - 1) / TICKS_PER_SECOND)
    match_frames = contents.read_frames(timeline, ticks)
    contents.add_arena(archive, info.arena)
    contents.add_ticks(archive, match_frames)
    for number, (times, values) in enumerate((curves or {}).values()):
        archive.add(f"curve_{number}", {"time": times, "value": values})
    heading = contents.vocabulary(match_frames[0]) | {
        **{"names": info.names, "arena": info.arena.name, "mode": info.mode},
        **{"goals": info.goals, "aims": info.aims, "curves": list(curves or ())},
        **{"start": match_frames[0].scene.time, "ticks": len(ticks), "cutOff": cut_off},
        **{"seat": seat, "tables": archive.index},
    }
    return Template(_read("page.html")).substitute(
        title=html.escape(f"{', '.join(info.names)} on {info.arena.name}"),
        style=_read("page.css"),
        heading=json.dumps(heading).replace("<", "\\u003c"),  # so that no name can end the script
        archive=archive.as_text(),
        licence=_read("three.js-LICENSE.txt"),
        script=_read("viewer.js"),
    )


def write_page(path: Path, page: str) -> None:
    check_new(path)
    with writing(path), atomic_write(path) as file:
        file.write(page.encode(errors="replace"))


def framed(page: str) -> str:
    """A frame keeps the page's keys, styles and ids apart from a notebook's."""
    size = f"width: 100%; height: {NOTEBOOK_HEIGHT}px; border: 0"
    source = f'sandbox="allow-scripts" srcdoc="{html.escape(page)}"'
    return f'<iframe title="A match" style="{size}" {source}></iframe>'


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
