"""`brainworks connect`"""

import contextlib
import math
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brainworks.cli.common import INTERRUPTED, AsJson, Seed, path_option, print_json, print_table
from brainworks.cli.match import AGENTS
from brainworks.core.errors import InputError, check_float, check_int
from brainworks.core.system.progress import progress_bar

if TYPE_CHECKING:
    from brainworks.client.game_client import GameClient

MAX_SECONDS = 10**8
WAIT_SECONDS = 0.25  # for a packet, before the client looks up
STALL_SECONDS = 60.0  # for which the game's clock may stand still, as it does while a map loads


def connect(
    server: Annotated[str, typer.Argument(help="HOST:PORT, of a server that allows bots.")],
    agent: Annotated[str, typer.Argument(help=f"One of: {AGENTS}.")],
    name: Annotated[
        str | None, typer.Option(help="It gains [bot], unless it says so. [default: the agent's]")
    ] = None,
    password: Annotated[str, typer.Option(help="The server's, if it has one.")] = "",
    seconds: Annotated[
        float | None, typer.Option(help="How long to stay. [default: until Ctrl-C]")
    ] = None,
    record: Annotated[
        Path | None, path_option("A new file for a replay; or for a demo, if it is named .dm_71.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play on an OpenArena or Quake 3 server, as an ordinary client."""
    from brainworks.agents.resolve import resolve_agent
    from brainworks.client.connection import Connection, name_for, parse_address
    from brainworks.client.demos.replays import convert_recording, demo_for
    from brainworks.client.game_client import GameClient, warm_up
    from brainworks.client.protocol.demos import DemoWriter

    address, first = parse_address(server), check_int("--seed", seed, 0)
    stay = math.inf if seconds is None else check_float("--seconds", seconds, 0.05, MAX_SECONDS)
    player = resolve_agent(agent)
    called = name_for(player.name) if name is None else name
    demo = record and demo_for(record)
    with contextlib.ExitStack() as stack:
        writer = stack.enter_context(DemoWriter(demo)) if demo else None
        connection = stack.enter_context(Connection(address, called, password, writer))
        warm_up([player])
        client = GameClient(connection, player, first)
        has_stayed = _play(client, stay)
    _report(client, as_json)
    if demo and record:
        convert_recording(demo, record)
    if not has_stayed:
        raise typer.Exit(INTERRUPTED)


def _report(client: "GameClient", as_json: bool) -> None:
    connection, player = client.connection, client.agent
    totals = client.totals() | {"ticks": client.ticks, "late_ticks": client.late_ticks}
    if as_json:
        facts = {"server": str(connection.address), "agent": player.name, "name": connection.name}
        print_json(facts | {"maps": client.maps, "seconds": round(client.seconds, 3), **totals})
    else:
        headers = "Agent", "Frags", "Deaths", "Suicides", "Ticks", "Late ticks"
        title = f"{client.seconds:.0f} s on {', '.join(client.maps) or connection.address}"
        print_table(title, headers, [[player.name, *totals.values()]])


def _play(client: "GameClient", seconds: float) -> bool:
    """Return False if Ctrl-C ended it."""
    clock, moved_at = (client.seconds, client.maps[:]), time.monotonic()
    try:
        with progress_bar(f"Playing at {client.connection.address}") as progress:
            while client.seconds < seconds:
                client.step(WAIT_SECONDS)
                if clock != (client.seconds, client.maps):  # a new map's routes may take long
                    clock, moved_at = (client.seconds, client.maps[:]), time.monotonic()
                elif time.monotonic() - moved_at > STALL_SECONDS:
                    raise InputError(
                        f"{client.connection.address} answers, but has run no game for us in "
                        f"{STALL_SECONDS:g} s."
                    )
                totals = client.totals()
                progress(
                    client.seconds / seconds, "{frags} frags, {deaths} deaths".format(**totals)
                )
    except KeyboardInterrupt:
        return False
    return True
