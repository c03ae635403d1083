"""A bad network on the loopback address: it passes one client's packets on late, twice or never."""

import contextlib
import heapq
import random
import select
import socket
import threading
import time

from brainworks.client.connection import Address

LOOPBACK = "127.0.0.1"


@contextlib.contextmanager
def relay(server, delay=0.05, jitter=0.01, loss=0.02, repeats=0.0, seed=0):
    """Yield the address to connect to.

    `delay` is the seconds added to a round trip. Each way, a packet is up to `jitter` earlier or
    later, is lost with the chance `loss`, and comes twice with the chance `repeats`.
    """
    draws, ended, waiting = random.Random(seed), threading.Event(), []

    def carry(end):
        client = None
        while not ended.is_set():
            while waiting and waiting[0][0] <= time.monotonic():
                end.sendto(*heapq.heappop(waiting)[1:])
            if select.select([end], [], [], 0.002)[0]:
                packet, sender = end.recvfrom(2**16)
                client = client if sender == server else sender
                for _ in range((draws.random() >= loss) + (draws.random() < repeats)):
                    due = time.monotonic() + delay / 2 + draws.uniform(-jitter, jitter)
                    heapq.heappush(waiting, (due, packet, client if sender == server else server))

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as end:
        end.bind((LOOPBACK, 0))
        thread = threading.Thread(target=carry, args=[end])
        thread.start()
        try:
            yield Address(*end.getsockname())
        finally:
            ended.set()
            thread.join()
