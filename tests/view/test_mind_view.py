"""The mind view shows what a player knows, and shows it in the right place."""

import numpy as np
import pytest
from scipy.ndimage import distance_transform_edt
from support.films import live

from brainworks.agents.live import LiveTimeline
from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.library import builtin_names
from brainworks.bots.explain import explain
from brainworks.core.clock import NEVER
from brainworks.core.jit.records import zeros
from brainworks.core.vec import xyz
from brainworks.view.mind import symbols
from brainworks.view.mind.floors import Floors
from brainworks.view.mind.knowledge import HEARD, REMEMBERED, SEEN, KnownEnemy, of_seat
from brainworks.view.mind.mind_map import MindMap
from brainworks.view.mind.panel import facts
from brainworks.view.output.frames import VIEWS, Frames, FrameSettings
from brainworks.view.palette import SEAT_COLOURS


@pytest.mark.slow
def test_the_knowledge_is_what_the_bot_itself_reports():
    match, met = live("bot:3", "bot:5", seconds=40), set()
    for tick in range(800):
        match.step()
        if tick % 5:
            continue
        told, knowledge = explain(match.engine.bot(0, 1)), match.now.knowledge
        thought, suspects = knowledge.thoughts[1], of_seat(knowledge.suspects, 1)
        assert match.match_info.goals[thought.goal] == told["goal"]["kind"]
        assert match.match_info.aims[thought.aim] == told["aim"]["reason"]
        for suspect, enemy in zip(suspects, told["enemies"], strict=True):
            assert ("seen", "heard", "remembered")[suspect.how] == enemy["how"]
            assert np.allclose(xyz(suspect.origin), enemy["position"], atol=0.5)
            met.add(enemy["how"])
        waits = np.maximum(knowledge.expected_by(1) - match.now.scene.time, 0) / 1000
        waits = np.where(knowledge.expected_by(1) == NEVER, None, waits)
        assert waits.tolist() == [item["expected_in"] for item in told["items"]]
        options = of_seat(knowledge.options, 1)
        for option, plan in zip(options, told["plans"][:4], strict=True):
            assert option.merit == pytest.approx(plan["merit"])
            firsts = [KIND_NAMES[kind] for kind in option.stops["kind"][: option.length]]
            assert firsts == [stop[0] for stop in plan["stops"]]
            met.add("plan")
        route = of_seat(knowledge.routes, 1)
        if len(route) and told["goal"]["kind"] == "item":
            assert np.linalg.norm(xyz(route[-1].origin) - told["goal"]["position"]) < 80
            fetched = told["items"][told["goal"]["item"]]["kind"].replace("_", " ")
            assert facts(match.match_info, match.now, 1).get("Goal") in (f"fetch {fetched}", None)
            met.add("route")
    assert met >= {"seen", "heard", "plan", "route"}


def centre_of(picture, colour):
    rows, columns = np.nonzero(np.abs(np.asarray(picture, int) - colour).max(axis=2) < 12)
    return np.array([np.median(columns), np.median(rows)])


@pytest.mark.parametrize(
    ("how", "ink"), [(SEEN, symbols.SIGHT), (HEARD, symbols.SOUND), (REMEMBERED, symbols.MEMORY)]
)
def test_a_belief_is_drawn_apart_from_the_truth_with_north_up(how, ink):
    match = live("random", "random", arena="box")
    match_frame, middle = match.now, match.match_info.spots.mean(axis=0)
    match_frame.scene.players["origin"] = [
        tuple(np.add(middle, (-300, -300, 0))),
        tuple(np.add(middle, (300, -300, 0))),
    ]
    match_frame.scene.items[:] = False
    suspects = zeros(KnownEnemy, 1)
    suspects["how"], suspects["who"], suspects["origin"] = (
        how,
        1,
        tuple(np.add(middle, (-300, 300, 0))),
    )
    match_frame = match_frame._replace(knowledge=match_frame.knowledge._replace(suspects=suspects))
    picture = MindMap(match.match_info).draw(match_frame, 0, (640, 640))
    me, truth, belief = (centre_of(picture, colour) for colour in (*SEAT_COLOURS[:2], ink))
    side = truth[0] - me[0]
    assert side > 200
    assert np.allclose([truth - me, belief - me], [(side, 0), (0, -side)], atol=20)


def test_the_map_shows_the_storey_that_the_player_is_on():
    match_info = live("bot:1", "bot:1", arena="tower").match_info
    floors, spots = Floors(match_info.arena, match_info.spots), match_info.spots
    top = spots[spots[:, 2].argmax()]
    stacked = [
        (low, high)
        for high in spots[spots[:, 2] > top[2] - 200][::9]
        for low in spots[(spots[:, :2] == high[:2]).all(axis=1) & (spots[:, 2] < high[2] - 200)]
    ]
    assert len(stacked) > 10
    low, high = stacked[len(stacked) // 2]
    below, above = floors.cut_above(low), floors.cut_above(high)
    assert [floors.hides(p, cut) for cut in (below, above) for p in (low, high)] == [0, 1, 1, 0]
    west, north, cell = floors.grid
    pixel = (low[0] - west) // cell, (north - low[1]) // cell
    assert floors.picture(above).getpixel(pixel) > floors.picture(below).getpixel(pixel)


@pytest.mark.parametrize("arena", builtin_names())
def test_wherever_a_player_can_stand_the_map_has_floor(arena):
    match_info = live("bot:1", "bot:1", arena=arena).match_info
    floors = Floors(match_info.arena, match_info.spots)
    picture, (west, north, cell) = np.asarray(floors.picture(1e5)), floors.grid
    rows, columns = (
        (north - match_info.spots[:, 1]) // cell,
        (match_info.spots[:, 0] - west) // cell,
    )
    blank = (picture == symbols.BACKGROUND).all(axis=2)
    gaps = distance_transform_edt(blank)[rows.astype(int), columns.astype(int)] * cell
    assert gaps.max() < 26  # u; a player's box can overhang an edge
    assert 0.05 < blank.mean() < 0.7


@pytest.mark.parametrize("size", [(160, 90), (161, 701), (1501, 91)])
def test_any_size_and_any_name_can_be_drawn(size):
    timeline = LiveTimeline(live("bot:5", "random", arena="box"))
    timeline.match_info = timeline.match_info._replace(names=("", "名前 {0} %s [red]\n" * 10))
    frames = Frames(timeline)
    for view in VIEWS:
        first, second = (frames.draw(20.5, FrameSettings(seat, view, size)) for seat in (0, 1))
        assert first.shape == (size[1], size[0], 3)
        assert (first != second).any()
