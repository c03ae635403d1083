"""The 3D viewer, in a real browser."""

import html
import io

import gymnasium as gym
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright
from support.browser import Tab, launch
from support.paths import DATA
from support.teams import team_rules

import brainworks
from brainworks.agents.live import LiveMatch, LiveTimeline
from brainworks.agents.resolve import resolve_agent
from brainworks.envs.recording import RecordReplay
from brainworks.view.replay import ReplayWarning, load_replay
from brainworks.view.web import page as pages

pytestmark = pytest.mark.display
NAME = "</script><!--<img src=x onerror=alert(1)>$title"


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as own:
        yield own


@pytest.fixture(scope="module")
def browser(playwright):
    return launch(playwright)


@pytest.fixture(scope="module")
def shared_tab(browser):
    return Tab(browser)


@pytest.fixture
def tab(shared_tab):
    shared_tab.errors.clear()
    yield shared_tab
    assert shared_tab.errors == []
    assert len(shared_tab.requests) <= 1  # the page itself


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    """The replay of 40 s, with a curve, and its page."""
    folder = tmp_path_factory.mktemp("duel")
    env = RecordReplay(gym.make("BrainWorks/Duel-v0", skill=8, time_limit=40), folder, name=NAME)
    env.reset(seed=1)
    for step in range(400):
        env.note(**{"<b>value": step / 100})
        env.step(env.unwrapped.expert_actions(5))
    env.close()
    replay = load_replay(env.paths[0])
    replay.save_html(folder / "duel.html")
    return replay, folder / "duel.html", env.paths[0]


def torsos_of(replay, tick):
    table = replay.table("players")
    rows = table["tick"] == tick
    drop = np.where(table["dead"][rows], 18, 15 * table["crouched"][rows])
    return replay.players["origin"][tick] - np.outer(drop, [0, 0, 1])


def test_players_are_drawn_where_the_replay_has_them(tab, duel):
    replay, path, _ = duel
    tab.open(path)
    for tick in (700, 3, 799, 250):
        state = tab.go_to(f"t={replay.times[tick]}")
        assert state["tick"] == tick
        assert np.allclose(state["torsos"], torsos_of(replay, tick), atol=0.01)
        scores = tab.page.locator("#scores td:last-child").all_inner_texts()
        assert list(map(int, scores)) == replay.players["score"][tick].tolist()
    eye = tab.go_to("t=0.5&camera=eyes&player=2")["eye"]
    assert np.allclose(eye, replay.players["origin"][10, 1] + (0, 0, 26), atol=0.01)


def test_it_plays_smoothly_between_ticks_and_stops_at_the_end(tab, duel):
    replay, path, _ = duel
    tab.open(path, "t=1&speed=0.25")
    tab.page.click("#play")
    caught = "() => { const s = inspectViewer(); return s.tick % 1 > 0.1 && !s.stale && s; }"
    state = tab.page.wait_for_function(caught).json_value()
    tick, share = divmod(state["tick"], 1)
    before, after = (torsos_of(replay, int(tick) + step) for step in (0, 1))
    assert np.allclose(state["torsos"], before + share * (after - before), atol=0.01)
    tab.go_to("t=39.5&speed=8")
    tab.page.keyboard.press(" ")
    tab.page.wait_for_function("() => inspectViewer().tick == 800 && !inspectViewer().playing")


def test_the_controls_of_time(tab, duel):
    replay, path, _ = duel
    tab.open(path, "t=10")
    assert [tab.press(key)["tick"] for key in (".", "ArrowRight", ",", "ArrowLeft")] == [
        201,
        301,
        300,
        200,
    ]
    assert (tab.press(*"++++")["speed"], tab.press(*"------")["speed"]) == (8, 0.25)
    tab.page.select_option("#speed", "2")
    for button in ("#forward", "#forward", "#back"):
        tab.page.click(button)
    assert (tab.state()["speed"], tab.state()["tick"]) == (2, 201)
    tab.page.fill("#scrub", "555")
    assert tab.state()["tick"] == 555
    deaths = replay.events("death")
    assert tab.page.locator("#marks .death").count() == len(deaths) > 0
    tab.page.locator("#marks .death").last.click()
    assert tab.state()["tick"] == deaths[-1]["tick"] - 40
    tab.page.locator(".chart svg").first.click()
    assert tab.state()["tick"] == pytest.approx(400, abs=3)


def test_the_controls_of_the_view(tab, duel):
    start = tab.open(duel[1], "t=10")
    assert [tab.press("c")["camera"] for _ in range(4)] == ["eyes", "above", "free", "chase"]
    assert tab.press("2")["seat"] == tab.press("3")["seat"] == 1
    tab.page.select_option("#player", "0")
    assert tab.state()["eye"] == start["eye"]
    tab.page.mouse.move(200, 200)
    tab.page.mouse.down()
    tab.page.mouse.move(300, 200)
    tab.page.mouse.up()
    tab.page.mouse.wheel(0, 400)
    tab.page.wait_for_function("() => inspectViewer().zoom > 1 && inspectViewer().yaw == -30")
    tab.page.select_option("#camera", "free")
    height = tab.state()["eye"][2]
    tab.page.keyboard.down("e")
    tab.page.wait_for_function("z => inspectViewer().eye[2] > z + 20", arg=height)
    tab.page.keyboard.up("e")
    tab.press("?")
    assert tab.page.is_visible("#help")


def test_each_layer_changes_the_picture(tab, duel):
    plain = tab.open(duel[1], "t=10&camera=above&player=2&beliefs=0")
    pictures = [tab.overlay()]
    for layer in ("beliefs", "trails"):
        tab.page.check(f"input[value={layer}]")
        pictures.append(tab.overlay())
    assert len(set(pictures)) == 3
    tab.press("b", "t")
    assert tab.overlay() == pictures[0]
    tab.page.select_option("#heat", "places")
    assert tab.state()["drawCalls"] == plain["drawCalls"] + 1
    assert tab.press("h")["heat"] == "deaths"
    picture = Image.open(io.BytesIO(tab.page.locator("#picture").screenshot()))
    assert len(picture.getcolors(10**6)) > 2000


def test_the_address_holds_the_moment_and_the_view(tab, duel):
    tab.open(duel[1], "t=12&camera=above&yaw=20")
    before = tab.press(".", "2", "t", "+")
    tab.page.wait_for_function("() => location.hash.includes('speed=2')")
    assert tab.open(duel[1], tab.page.evaluate("location.hash")[1:]) == before | {
        "place": tab.state()["place"]
    }
    state = tab.go_to("t=1e99&camera=<b>&player=-4&zoom=NaN&speed=3")
    assert [state[key] for key in ("tick", "camera", "seat", "zoom", "speed")] == [
        800,
        "chase",
        0,
        1,
        1,
    ]


def test_names_stay_text_and_curves_are_plotted(tab, duel):
    tab.open(duel[1], "t=20")
    assert NAME in tab.page.title()
    assert NAME in tab.page.inner_text("#scores")
    assert tab.page.locator("img, b").count() == 0
    assert "<b>value 2 (from 0 to 3.99)" in tab.page.inner_text("#charts")


def test_a_bots_goal_is_the_recorded_one(tab, duel):
    replay, path, _ = duel
    goals, tick = replay.table("goals"), 30
    row = np.flatnonzero((goals["tick"] == tick) & (goals["seat"] == 1))[0]
    tab.open(path, f"t={replay.times[tick]}&player=2")
    item = replay.items["kind"][goals["item"][row]].replace("_", " ")
    assert (item if goals["item"][row] >= 0 else goals["goal"][row]) in tab.page.inner_text("#mind")
    assert goals["aim"][row] in tab.page.inner_text("#mind")


def test_a_phone_fits_it_and_fingers_work_it(browser, duel):
    phone = Tab(browser, viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    phone.open(duel[1], "t=5")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
    phone.page.tap("#forward")
    touch = phone.page.context.new_cdp_session(phone.page)
    for kind, xs in [
        ("Start", [150, 200]),
        ("Move", [100, 250]),
        ("End", []),
        ("Start", [100]),
        ("Move", [200]),
        ("End", []),
    ]:
        points = [{"x": x, "y": 200, "id": number} for number, x in enumerate(xs)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    phone.page.wait_for_function("() => inspectViewer().zoom < 0.5 && inspectViewer().yaw < -20")
    assert (phone.state()["tick"], phone.errors) == (101, [])
    phone.page.close()


def test_a_cut_off_replay_says_so(tab, duel, tmp_path):
    whole = duel[2].read_bytes()
    (tmp_path / "cut.replay").write_bytes(whole[: len(whole) // 2])
    with pytest.warns(ReplayWarning):
        replay = load_replay(tmp_path / "cut.replay")
    replay.save_html(tmp_path / "cut.html")
    assert tab.open(tmp_path / "cut.html", "t=40")["tick"] == len(replay) - 1 < 800
    assert "cut off" in tab.page.inner_text("aside")


def test_a_replay_of_the_first_release_shows_in_a_notebook(tab, tmp_path):
    replay = load_replay(DATA / "format-1" / "match.replay")
    cell = replay._repr_html_()
    assert html.unescape(cell).count("<iframe") == 1
    (tmp_path / "notebook.html").write_text(f'<link rel="icon" href="data:,">{cell}', "utf-8")
    tab.requests.clear()
    tab.page.goto((tmp_path / "notebook.html").as_uri())
    frame = tab.page.frames[1]
    frame.wait_for_function("() => window.inspectViewer")
    for button in ("#ask", "#close", "#back"):
        frame.click(button)
    frame.fill("#scrub", "7")
    frame.wait_for_function("() => !inspectViewer().stale")
    assert np.allclose(frame.evaluate("inspectViewer().torsos"), torsos_of(replay, 7), atol=0.01)


def test_a_flag_match_of_eight_takes_few_draw_calls(tab, tmp_path):
    players = [resolve_agent("bot:8")] * 8
    match = LiveMatch(players, brainworks.load_arena("forts"), 0, 30, rules=team_rules("ctf", 4))
    pages.write_page(tmp_path / "flags.html", pages.page_of(LiveTimeline(match), range(400, 601)))
    tab.open(tmp_path / "flags.html")
    for camera in ("eyes", "above", "free", "chase"):
        assert 10 < tab.go_to(f"t=25&camera={camera}&heat=deaths&trails=1")["drawCalls"] < 100
    assert tab.page.locator("#scores .team").count() == 2
    assert tab.page.locator("#scores .square").count() == 4


def test_with_no_webgl_it_says_so(playwright, duel):
    browser = launch(playwright, "--disable-webgl2", "--disable-webgl")
    plain = Tab(browser)
    plain.page.goto(duel[1].as_uri())
    assert "no WebGL" in plain.page.inner_text("#notice")
    browser.close()
