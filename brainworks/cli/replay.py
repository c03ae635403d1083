"""`brainworks replay`"""

from pathlib import Path
from typing import Annotated

import typer

from brainworks.cli import showing
from brainworks.core.errors import real


def replay(
    file: Annotated[Path, typer.Argument(help="A replay, such as `match --record` writes.")],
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
    """Show a recorded match in a window, or write it as a video."""
    from brainworks.core.clock import TICKS_PER_SECOND
    from brainworks.view.replay import load_replay
    from brainworks.view.replay.layout import MAX_SECONDS

    span = MAX_SECONDS if seconds is None else seconds
    span = real("--seconds", span, showing.MIN_SECONDS, MAX_SECONDS)
    film = load_replay(file)
    seat = showing.seat_of(player, len(film.names))
    begin = real("--start", start, 0, (len(film) - 1) / TICKS_PER_SECOND)
    showing.Screening(out, view, size, fps).show(film, seat, begin, begin + span, live=False)
