"""Plots of replays, with Matplotlib. Each function returns its figure."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import BIG_ITEMS, KIND_NAMES, KINDS, POWERUP, WEAPON
from brainworks.core.clock import DT
from brainworks.core.errors import InputError, check_float, check_int, needs_extra
from brainworks.view.replay import Replay, load_replay
from brainworks.view.scene.scene import MAX_STRIDE

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

ReplayLike: TypeAlias = Replay | str | os.PathLike[str]

CELL: Final = 48.0  # u; of a heat map
HOT_QUANTILE: Final = 0.99  # of the visited cells, from which one has the hottest colour
FLOOR_SHADES: Final = (0.93, 0.72)  # of the lowest floor, and the highest
MAJOR_ITEMS: Final = [
    name
    for kind, name in enumerate(KIND_NAMES)
    if kind in BIG_ITEMS or KINDS[kind].family in (WEAPON, POWERUP)
]


def plot_heat_map(
    replays: ReplayLike | Sequence[ReplayLike], seat: int = 0, ax: "Axes | None" = None
) -> "Figure":
    """Draw where a player spent its time, from above.

    Args:
        replays: A replay or its path, or a list of them from one arena.
        seat: The player. The agent of an env has seat 0.
        ax: Axes to draw in. By default, those of a new figure.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("BrainWorks/Duel-v0")
        >>> paths = env.unwrapped.record_replays("replays")
        >>> observation, info = env.reset(seed=0)
        >>> env.close()
        >>> plot_heat_map(paths).savefig("heat.png")
    """
    listed = [_opened(own) for own in (replays if isinstance(replays, list | tuple) else [replays])]
    if len({replay.arena for replay in listed}) != 1:
        raise InputError("A heat map needs one replay or more, all from one arena.")
    seat = check_int("seat", seat, 0, min(len(replay.names) for replay in listed) - 1)
    alive = [own.players["origin"][~own.players["dead"][:, seat], seat] for own in listed]
    axes, spots = _map_axes(listed[0], ax), listed[0].match_info.spots
    edges = [np.arange(own.min() - CELL, own.max() + 2 * CELL, CELL) for own in spots.T[:2]]
    x, y, _ = np.concatenate(alive).T
    seconds = DT * np.histogram2d(x, y, bins=edges)[0].T
    hot = np.quantile(seconds[seconds > 0], HOT_QUANTILE) if seconds.any() else DT
    visited = np.ma.masked_equal(seconds, 0)
    cells = axes.pcolormesh(*edges, visited, cmap="YlOrRd", vmin=0, vmax=hot, alpha=0.85)
    _figure_of(axes).colorbar(cells, ax=axes, label="Seconds", shrink=0.8)
    axes.set_title(f"{listed[0].names[seat]} on {listed[0].arena}", parse_math=False)
    return _figure_of(axes)


def plot_trajectories(
    replay: ReplayLike, start: float = 0.0, end: float | None = None, ax: "Axes | None" = None
) -> "Figure":
    """Draw each player's path from above, with a dot at each spawn and a cross at each death.

    Args:
        replay: A replay or its path.
        start: Seconds into the replay.
        end: Likewise. By default, its end.
        ax: Axes to draw in. By default, those of a new figure.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("BrainWorks/Duel-v0")
        >>> paths = env.unwrapped.record_replays("replays")
        >>> observation, info = env.reset(seed=0)
        >>> env.close()
        >>> plot_trajectories(paths[0], end=30).savefig("paths.png")
    """
    opened = _opened(replay)
    first = round(check_float("start", start, 0, DT * len(opened)) / DT)
    last = len(opened) if end is None else round(check_float("end", end, start, 1e9) / DT) + 1
    axes = _map_axes(opened, ax)
    for seat in range(len(opened.names)):
        path, dead = (opened.players[name][first:last, seat] for name in ("origin", "dead"))
        was_dead, colour = np.append(True, dead)[:-1], f"C{seat}"
        axes.plot(*_broken(path, dead).T[:2], color=colour, linewidth=1.2)
        axes.plot(*path[was_dead & ~dead].T[:2], "o", color=colour, markersize=5)
        axes.plot(*path[~was_dead & dead].T[:2], "X", color=colour, markersize=10, mec="white")
    axes.set_title(opened.arena, parse_math=False)
    _name_players(axes, opened)
    return _figure_of(axes)


def plot_timeline(replay: ReplayLike) -> "Figure":
    """Draw each player's health, armour, major pickups and score against time.

    Args:
        replay: A replay or its path.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("BrainWorks/Duel-v0")
        >>> paths = env.unwrapped.record_replays("replays")
        >>> observation, info = env.reset(seed=0)
        >>> env.close()
        >>> plot_timeline(paths[0]).savefig("timeline.png")
    """
    opened = _opened(replay)
    figure, players, events = _new_figure((10, 7)), opened.players, opened.table("events")
    health, armor, items, score = figure.subplots(4, sharex=True, height_ratios=(2, 2, 3, 2))
    major = (events["kind"] == "pickup") & np.isin(events["what"], MAJOR_ITEMS)
    taken = [name for name in MAJOR_ITEMS if name in events["what"][major]]
    for seat in range(len(opened.names)):
        colour, own = f"C{seat}", major & (events["actor"] == seat)
        health.plot(opened.times, players["health"][:, seat].clip(0), color=colour, linewidth=1)
        armor.plot(opened.times, players["armor"][:, seat], color=colour, linewidth=1)
        rows = [taken.index(name) for name in events["what"][own]]
        items.plot(events["time"][own], rows, "o", color=colour, markersize=5)
        score.step(opened.times, players["score"][:, seat], color=colour, where="post")
    items.set_yticks(range(len(taken)), [name.replace("_", " ") for name in taken])
    for axes, label in ((health, "Health"), (armor, "Armour"), (score, "Score")):
        axes.set_ylabel(label)
    items.grid(axis="y", alpha=0.3)
    score.set_xlabel("Seconds")
    _name_players(score, opened)
    return figure


def _opened(replay: Any) -> Replay:
    return replay if isinstance(replay, Replay) else load_replay(replay)


def _new_figure(size: tuple[float, float]) -> "Figure":
    """Not by pyplot, so that it needs no display, and is freed with its last use."""
    with needs_extra("train"):
        from matplotlib.figure import Figure
    return Figure(size, layout="constrained")


def _figure_of(axes: "Axes") -> "Figure":
    figure: Any = axes.figure
    return figure.figure  # type: ignore[no-any-return]


def _map_axes(replay: Replay, given: "Axes | None") -> "Axes":
    """Shade the highest floor at each place: the higher, the darker."""
    if given is not None and not hasattr(given, "imshow"):
        raise InputError(f"ax must be one of Matplotlib's Axes, not {given!r:.80}.")
    axes, spots = given or _new_figure((7, 6)).subplots(), replay.match_info.spots
    cell, low = _usual_gap(spots), spots.min(axis=0)
    columns, rows = np.rint((spots[:, :2] - low[:2]) / cell).astype(int).T
    heights = np.full((rows.max() + 1, columns.max() + 1), np.nan)
    np.fmax.at(heights, (rows, columns), spots[:, 2] - low[2])
    shades = np.interp(heights, (0, max(np.nanmax(heights), 1.0)), FLOOR_SHADES)
    west, south = low[:2] - cell / 2
    extent = west, west + cell * heights.shape[1], south, south + cell * heights.shape[0]
    axes.imshow(shades, "gray", vmin=0, vmax=1, origin="lower", extent=extent, zorder=0)
    axes.set(xlabel="x, u", ylabel="y, u")
    return axes


def _usual_gap(spots: NDArray[np.float64]) -> float:
    """Return the side of the grid that most of the spots lie on."""
    gaps = np.abs(np.diff(spots[np.lexsort(spots.T[:2])], axis=0)[:, 0])
    return float(np.median(gaps[gaps > 0])) if gaps.any() else CELL


def _broken(path: NDArray[Any], dead: NDArray[np.bool_]) -> NDArray[Any]:
    """Leave a gap wherever a player is dead, or is teleported."""
    jumps = np.linalg.norm(np.diff(path, axis=0, prepend=path[:1]), axis=1) > MAX_STRIDE
    return np.where((dead | jumps)[:, None], np.nan, path)


def _name_players(axes: "Axes", replay: Replay) -> None:
    lines = [axes.plot([], [], color=f"C{seat}")[0] for seat in range(len(replay.names))]
    for text in axes.legend(lines, replay.names, loc="upper left", ncols=2).get_texts():
        text.set_parse_math(False)
