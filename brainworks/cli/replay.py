"""`brainworks replay`"""

from pathlib import Path
from typing import Annotated

import typer

from brainworks.cli import showing
from brainworks.core.errors import check_float


def replay(
    context: typer.Context,
    file: Annotated[
        Path, typer.Argument(help="A replay, such as `match --record` writes, or a demo.")
    ],
    start: showing.Start = 0.0,
    seconds: Annotated[
        float | None, typer.Option(help="How much to show. [default: all the rest]")
    ] = None,
    view: showing.View = "both",
    player: showing.Player = 1,
    size: showing.Size = showing.DEFAULT_SIZE,
    out: showing.Out = None,
    fps: showing.Fps = None,
) -> None:
    """Show a recorded match in a window, or write it as a page or a video."""
    from brainworks.core.clock import TICKS_PER_SECOND
    from brainworks.view.replay import load_replay
    from brainworks.view.replay.layout import MAX_SECONDS

    span = MAX_SECONDS if seconds is None else seconds
    span = check_float("--seconds", span, showing.MIN_SECONDS, MAX_SECONDS)
    timeline = load_replay(file)
    seat = showing.seat_of(player, len(timeline.names))
    begin = check_float("--start", start, 0, (len(timeline) - 1) / TICKS_PER_SECOND)
    display = showing.display_for(out, view, showing.size_for(context, out, size), fps)
    display.precompile()
    display.show(timeline, seat, begin, begin + span, live=False)
