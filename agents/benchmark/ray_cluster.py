"""Plays jobs on a Ray cluster. Its machines need this package, and none of the agents' files."""

import contextlib
import functools
import importlib
import logging
import re
import socket
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final
from urllib.parse import urlsplit

from brainworks.agents import callables
from brainworks.agents.benchmark import run
from brainworks.agents.benchmark.jobs import BenchmarkJob, Play, play_job
from brainworks.agents.benchmark.protocol import Data
from brainworks.agents.resolve import is_callable, resolve_agent
from brainworks.core.errors import InputError, needs_extra
from brainworks.core.jit.digests import source_digest
from brainworks.core.system.progress import silence_progress

with needs_extra("ray"):
    import ray
    from ray import cloudpickle

RETRIES: Final = 8  # of a shard whose worker dies
CONNECT_SECONDS: Final = 5.0


@contextlib.contextmanager
def cluster(address: object) -> Iterator[Play]:
    """Join a cluster, unless this program is in one already."""
    with contextlib.ExitStack() as stack:
        if not ray.is_initialized():
            _connect(address)
            stack.callback(ray.shutdown)
        yield functools.partial(_play, functools.cache(_store))


def _connect(address: object) -> None:
    if str(address).startswith("ray://"):
        with needs_extra("ray"):
            importlib.import_module("grpc")  # what ray[client] adds to ray
    try:
        if address != "auto":  # Ray would go on trying a wrong address for minutes
            place = urlsplit(str(address) if "//" in str(address) else f"//{address}")
            if not place.hostname or not place.port:
                raise ValueError("expected auto, HOST:PORT or ray://HOST:PORT")
            socket.create_connection((place.hostname, place.port), CONNECT_SECONDS).close()
        ray.init(str(address), logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError, RuntimeError, ImportError, ray.exceptions.RayError) as error:
        ray.shutdown()  # a refused connection may be half made
        raise InputError(f"Cannot join a Ray cluster at {address!r}: {_reason(error)}") from None


def _reason(error: Exception) -> str:
    """Put Ray's words on one line. A server's refusal comes with the server's traceback."""
    text = re.split(r"^[\w.]+(?:Error|Exception): ", str(error), flags=re.MULTILINE)[-1]
    advice = ". Install the same versions everywhere." * ("Version mismatch" in text)
    return " ".join(text.split()) + advice


def _play(stored: Callable[[str], Any], jobs: Sequence[BenchmarkJob]) -> Iterator[list[Data]]:
    work, release = ray.remote(max_retries=RETRIES)(_work), source_digest(run.__name__)
    tasks = [work.remote(job, release, *map(stored, dict.fromkeys(job.agents))) for job in jobs]
    try:
        for task in tasks:
            yield ray.get(task)
    except (ray.exceptions.RayError, ConnectionError) as error:
        cause = getattr(error, "cause", error)
        raise InputError(f"The cluster could not play a shard: {cause}") from None
    finally:
        for task in tasks:
            ray.cancel(task)


def _store(name: str) -> Any:
    """A callable's own module travels with it. What that imports must be installed there."""
    if is_callable(name):
        cloudpickle.register_pickle_by_value(callables.module_of(name))
    try:
        return ray.put(cloudpickle.dumps(resolve_agent(name)))
    except (TypeError, cloudpickle.pickle.PicklingError) as error:
        raise InputError(f"{name} cannot be sent to the cluster: {error}") from None


def _work(job: BenchmarkJob, release: str, *agents: bytes) -> list[Data]:
    if release != source_digest(run.__name__):
        raise InputError(f"{socket.gethostname()} has another release of BrainWorks Arena.")
    silence_progress()
    names = dict.fromkeys(job.agents)
    return play_job(job, dict(zip(names, map(cloudpickle.loads, agents), strict=True)))
