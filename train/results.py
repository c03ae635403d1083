"""What a run ends with: a plot of its curve, its ratings, and a match to watch."""

import contextlib
import shutil
from pathlib import Path
from typing import Any, Final

import numpy as np

from brainworks.agents import runs
from brainworks.agents.agent import Agent
from brainworks.agents.benchmark import benchmark
from brainworks.agents.benchmark.folder import stored_settings
from brainworks.agents.benchmark.ratings import equivalent_skill
from brainworks.agents.live import LiveMatch, LiveTimeline
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.bots.skill import AGENT_SKILL, MAX_SKILL
from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.core.errors import needs_extra
from brainworks.core.io.files import atomic_write
from brainworks.core.system.progress import part_of, progress_bar
from brainworks.envs.config.ids import TASK
from brainworks.envs.config.options import Options
from brainworks.train.recipe import Recipe
from brainworks.view.web import page

with needs_extra("train"):
    from matplotlib.figure import Figure

    from brainworks.view.output.frames import Frames, FrameSettings
    from brainworks.view.output.video import write_video

PANELS: Final = {"reward": "Episode reward", "wins": "Wins against bots", "skill": "Their skill"}
VIDEO_START: Final = 20.0  # s; by then the players are armed
VIDEO_SIZE: Final = (960, 480)
VIDEO_FPS: Final = 20
PAGE_SECONDS: Final = 300.0


def finish(recipe: Recipe, folder: Path, threads: int) -> dict[str, Any]:
    """Make whatever a trained run still lacks, and return its manifest."""
    options, wanted = recipe.options(), recipe.evaluation
    plot_curve(recipe, folder)
    if options.mode == TASK:
        return runs.read_manifest(folder)
    if wanted.matches and not {"results", "equivalent_skill"} <= runs.read_manifest(folder).keys():
        runs.update_manifest(folder, _rate(options, folder, wanted.matches, threads))
    if wanted.video_seconds and not (folder / runs.VIDEO).exists():
        _show_match(options, folder, wanted.video_seconds)
    if wanted.benchmark != "none" and not runs.read_manifest(folder).get("benchmark"):
        quick = wanted.benchmark == "quick"
        out = benchmark_folder(folder)
        teams: Any = options.teams.as_data() if options.teams else {}
        mode = {key: teams[key] for key in teams.keys() & {"mode", "team_size"}}
        result = benchmark(runs.agent_name(folder), quick=quick, out=out, processes=threads, **mode)
        skills = {group: result[group]["equivalent_skill"] for group in ("seen", "held_out")}
        runs.update_manifest(folder, {"benchmark": skills})
    return runs.read_manifest(folder)


def benchmark_folder(folder: Path) -> Path:
    """A benchmark resumes only under the name that it began with, so a moved run's starts anew."""
    out = folder / runs.BENCHMARK
    with contextlib.suppress(OSError, LookupError, TypeError):
        settings: Any = stored_settings(out)
        if settings["agents"][0]["agent"] != runs.agent_name(folder):
            shutil.rmtree(out)
    return out


def plot_curve(recipe: Recipe, folder: Path) -> None:
    curve = runs.read_manifest(folder).get("curve", [])
    names = [name for name in PANELS if name == "reward" or any(name in point for point in curve)]
    figure = Figure((3.6 * len(names), 3.2), layout="constrained")
    for name, panel in zip(names, figure.subplots(1, len(names), squeeze=False)[0], strict=True):
        for number, stage in enumerate(recipe.stage):
            own = [point for point in curve if point["stage"] == number and name in point]
            minutes, values = [p["seconds"] / 60 for p in own], [p[name] for p in own]
            panel.plot(minutes, values, ".-", markersize=3, label=stage.kind)
        panel.set(title=PANELS[name], xlabel="Minutes")
    figure.axes[0].legend()
    with atomic_write(folder / runs.CURVE) as file:
        figure.savefig(file, format="png", dpi=100)


def _rate(options: Options, folder: Path, matches: int, threads: int) -> dict[str, Any]:
    """Play skills 1 to 5, and on up while it is ahead, on seeds that training never used."""
    agent, rows = resolve_agent(runs.agent_name(folder)), []
    margins: list[float] = []
    arenas, limits = options.lineup.arenas, (options.time_limit, options.frag_limit)
    rules = options.lineup.rules[0]
    with progress_bar("Rating") as progress:
        for skill in range(1, MAX_SKILL + 1):
            if skill > AGENT_SKILL and margins[-1] <= 0:
                break
            pair = _two_sides(options, agent, skill)
            overall = part_of(progress, skill - 1, MAX_SKILL)
            played = play_matches(pair, arenas, matches, 0, *limits, threads, overall, rules=rules)
            own = played.summary()[0]
            counts = {key: own[key] for key in ("wins", "frags", "deaths", "suicides")}
            scores = played.scores if played.team_scores is None else played.team_scores
            margins.append(float(np.mean(scores[:, 0] - scores[:, 1])))
            rows.append({"skill": skill, "matches": matches, **counts, "margin": margins[-1]})
    return {"results": rows, "equivalent_skill": equivalent_skill(range(1, len(rows) + 1), margins)}


def _two_sides(options: Options, agent: Agent, skill: int) -> list[Agent]:
    size = options.teams.size if options.teams else 1
    return [*[agent] * size, *[resolve_agent(f"bot:{skill}")] * size]


def _show_match(options: Options, folder: Path, seconds: float) -> None:
    """The opponent is the skill nearest to the agent's."""
    skill = round(runs.read_manifest(folder).get("equivalent_skill", 3))
    pair = _two_sides(options, resolve_agent(runs.agent_name(folder)), skill)
    end = VIDEO_START + seconds
    arena, rules = options.lineup.arenas[0], options.lineup.rules[0]
    match = LiveMatch(pair, arena, 0, max(options.time_limit, end), rules=rules)
    ticks = range(round(VIDEO_START * TICKS_PER_SECOND), round(end * TICKS_PER_SECOND))
    settings = FrameSettings(0, "both", VIDEO_SIZE)
    timeline = LiveTimeline(match)
    if not (folder / runs.PAGE).exists():
        shown = page.ticks_of(timeline, 0.0, min(options.time_limit, PAGE_SECONDS))
        page.write_page(folder / runs.PAGE, page.page_of(timeline, shown))
    write_video(folder / runs.VIDEO, Frames(timeline), settings, ticks, VIDEO_FPS)
