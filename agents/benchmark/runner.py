"""Gets jobs played: here, in other processes or on a cluster, unless a folder has them already."""

import contextlib
import json
import sys
from collections.abc import Iterator, Mapping

from brainworks.agents.benchmark.folder import Folder
from brainworks.agents.benchmark.jobs import BenchmarkJob, Play, play_job
from brainworks.agents.benchmark.protocol import Data
from brainworks.bots.profile import PREFIX
from brainworks.core.errors import InputError
from brainworks.core.system.processes import process_pool
from brainworks.core.system.progress import Progress


@contextlib.contextmanager
def workers(processes: int, ray: str | None) -> Iterator[Play]:
    if ray is not None:
        from brainworks.agents.benchmark.ray_cluster import cluster  # imports Ray

        with cluster(ray) as play:
            yield play
    elif processes == 1:
        yield lambda jobs: map(play_job, jobs)
    else:
        with process_pool(processes) as pool:
            yield lambda jobs: pool.map(play_job, jobs)


class JobRunner:
    def __init__(self, play: Play, folder: Folder | None) -> None:
        self._play, self._folder = play, folder
        self._checked: set[str] = set()  # agents that still play as the folder's shards say
        self._shown: set[str] = set()  # places where an agent has failed

    def run(self, jobs: Mapping[str, BenchmarkJob], progress: Progress) -> dict[str, list[Data]]:
        """Each job's key names its file."""
        folder = self._folder
        done = {key: kept for key in jobs if folder and (kept := folder.finished(key))}
        if folder and not folder.has_other_bots:
            self._check_kept({key: jobs[key] for key in done}, done, folder)
        pending = [key for key in jobs if key not in done]
        for key, parts in zip(pending, self._play([jobs[key] for key in pending]), strict=True):
            done[key] = parts
            if folder:
                folder.keep(key, parts)
            self._show_errors(parts[0]["errors"])
            progress(len(done) / len(jobs))
        return {key: done[key] for key in jobs}

    def _check_kept(
        self, jobs: dict[str, BenchmarkJob], kept: dict[str, list[Data]], folder: Folder
    ) -> None:
        """An agent may rest on files that no hash has covered, so its first job is played again."""
        samples = []
        for key, job in jobs.items():
            if (agent := job.agents[0]) not in self._checked and not agent.startswith(PREFIX):
                self._checked.add(agent)
                samples.append(key)
        for key, again in zip(samples, self._play([jobs[key] for key in samples]), strict=True):
            if json.dumps(again, sort_keys=True) != json.dumps(kept[key], sort_keys=True):
                agent = jobs[key].agents[0]
                raise InputError(f"{agent} no longer plays as it did in {folder.path}.")

    def _show_errors(self, errors: list[str]) -> None:
        for error in errors:
            if (place := error.rpartition("  File ")[2].partition("\n")[0]) not in self._shown:
                self._shown.add(place)
                print(error, file=sys.stderr)
