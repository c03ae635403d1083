"""The flags of `watch` and `replay`, and the choice of a window, a video or a page."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brainworks.cli.common import path_option
from brainworks.core.errors import InputError, check_choice, check_int

if TYPE_CHECKING:
    from brainworks.core.jit.first_run import WarmUp
    from brainworks.view.mind.knowledge import MatchTimeline

DEFAULT_SIZE, GIF_SIZE = "1280x640", "768x384"
MIN_SECONDS = 0.05  # a tick

Out = Annotated[
    Path | None,
    path_option(f"Write a new .html, .mp4 or .gif (by default {GIF_SIZE}), and open no window."),
]
View = Annotated[str, typer.Option(help="first-person, mind or both.")]
Player = Annotated[int, typer.Option(help="Whose eyes and mind to show, counting from 1.")]
Start = Annotated[float, typer.Option(help="Seconds to skip.")]
Size = Annotated[str, typer.Option(help="Width and height in pixels.")]
Fps = Annotated[
    int | None, typer.Option(help="Frames a second in --out. [default: 30, or 10 in a GIF]")
]


class MatchDisplay:
    """Checks the flags, the file and the display before any long work."""

    def __init__(self, out: Path | None, view: str, size: str, fps: int | None) -> None:
        from brainworks.view.output.frames import VIEWS, parse_size

        self.out, self.view, self.size = out, check_choice("view", view, VIEWS), parse_size(size)
        if out is not None:
            from brainworks.view.output.video import check_video

            self.fps = check_video(out, fps)
        elif fps is not None:
            raise InputError("--fps is for a video, so it needs --out.")
        else:
            from brainworks.view.output.window import require_display

            require_display("Write a file instead, with --out FILE.html, FILE.mp4 or FILE.gif.")

    def precompile(self, others: Iterable[WarmUp] = ()) -> None:
        """On a first run, compile what this view needs, along with whatever else will be."""
        from brainworks.core.jit.first_run import precompile
        from brainworks.view.output.frames import FIRST_PERSON, MIND
        from brainworks.view.precompile import FIRST_PERSON_WARM_UPS, MIND_MAP_WARM_UP

        eye = () if self.view == MIND else FIRST_PERSON_WARM_UPS
        mind_map = () if self.view == FIRST_PERSON else (MIND_MAP_WARM_UP,)
        precompile([*others, *eye, *mind_map])

    def show(
        self, timeline: MatchTimeline, seat: int, start: float, end: float, live: bool
    ) -> None:
        """`start` and `end` are seconds into the match."""
        from brainworks.core.clock import TICKS_PER_SECOND
        from brainworks.view.output.frames import Frames, FrameSettings

        first, last = (min(round(s * TICKS_PER_SECOND), len(timeline) - 1) for s in (start, end))
        frames, settings = Frames(timeline), FrameSettings(seat, self.view, self.size)
        if self.out is None:
            from brainworks.view.output.playback import Playback

            playback = Playback(frames, settings, range(first, last))
            playback.run(f"BrainWorks Arena, {timeline.match_info.arena.name}", stay=not live)
        else:
            from brainworks.view.output.video import write_video

            write_video(self.out, frames, settings, range(first, last), self.fps)
            print(f"brainworks: wrote {self.out}", file=sys.stderr)


class PageDisplay:
    """It has every view in one file, at any size."""

    def __init__(self, out: Path, fps: int | None) -> None:
        from brainworks.core.io.files import check_new

        if fps is not None:
            raise InputError("--fps is for a video, and not for a page.")
        check_new(out)
        self.out = out

    def precompile(self, others: Iterable[WarmUp] = ()) -> None:
        from brainworks.core.jit.first_run import precompile
        from brainworks.view.precompile import LIGHT_WARM_UP

        precompile([*others, LIGHT_WARM_UP])

    def show(
        self, timeline: MatchTimeline, seat: int, start: float, end: float, live: bool
    ) -> None:
        from brainworks.view.replay import Replay
        from brainworks.view.web import page

        if isinstance(timeline, Replay):
            timeline.save_html(self.out, start, round(end - start, 6), seat + 1)
        else:
            page.write_page(
                self.out, page.page_of(timeline, page.ticks_of(timeline, start, end), seat)
            )
        print(f"brainworks: wrote {self.out}", file=sys.stderr)


def size_for(context: typer.Context, out: Path | None, size: str) -> str:
    """Unless a size is asked for, a GIF is small enough for a README."""
    source = context.get_parameter_source("size")
    unasked = source is not None and source.name == "DEFAULT"
    return GIF_SIZE if unasked and out and out.suffix.lower() == ".gif" else size


def is_page(out: Path) -> bool:
    return out.suffix.lower() in (".html", ".htm")


def display_for(
    out: Path | None, view: str, size: str, fps: int | None
) -> MatchDisplay | PageDisplay:
    return PageDisplay(out, fps) if out and is_page(out) else MatchDisplay(out, view, size, fps)


def seat_of(player: int, players: int) -> int:
    return check_int("--player", player, 1, players) - 1
