"""Duels the stock skill 5 in real time, on a server that runs moves as they come, as most do.

python baselines/real_time.py bot:10 aggressor --matches 2 --relay
"""

import argparse
import contextlib
import json

from relay import relay

import brainworks
from brainworks.agents.resolve import resolve_agent
from brainworks.client.game_client import warm_up
from brainworks.client.local_server import local_server
from brainworks.client.spar import ServerDuel, StockBot, joined, map_file_of
from brainworks.core.clock import DT
from brainworks.core.system.progress import part_of, progress_bar

SECONDS = 300


def duel(agent, arena, matches, relayed, seed):
    player, file = resolve_agent(agent), map_file_of(brainworks.load_arena(arena))
    warm_up([player])
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(local_server(file, {"g_synchronousClients": 0}, False))
        address = (
            stack.enter_context(relay(server.address, seed=seed)) if relayed else server.address
        )
        clients = stack.enter_context(joined(address, [player], file, seed, SECONDS))
        table, progress = ServerDuel(server, clients), stack.enter_context(progress_bar(arena))
        table.seat(StockBot(5))
        played = [table.play(SECONDS, part_of(progress, n, matches)) for n in range(matches)]
    frags = [stats["frags"].sum(axis=1).tolist() for stats in played]
    return {"frags": frags, "late_ticks": table.late_ticks, "ticks": round(matches * SECONDS / DT)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent")
    parser.add_argument("arena")
    parser.add_argument("--matches", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--relay", dest="relayed", action="store_true", help="add delay and loss")
    given = vars(parser.parse_args())
    print(json.dumps(given | duel(**given)))
