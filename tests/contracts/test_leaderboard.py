"""The leaderboard is what its entries say, and an entry that is unfit is refused."""

import json
import runpy
import shutil

import pytest
import torch
from support.paths import ROOT

from brainworks import InputError
from brainworks.agents.benchmark.tracks import card_of
from brainworks.agents.resolve import resolve_agent

BASELINES = ROOT / "baselines"
SCRIPT = runpy.run_path(str(BASELINES / "leaderboard.py"))


def test_the_pages_are_up_to_date():
    for page, text in SCRIPT["pages"]().items():
        assert page.read_text(encoding="utf-8") == text, "Run `make leaderboard`."


def test_a_pretrained_agents_result_is_of_the_weights_that_we_ship():
    rows = [row for row in SCRIPT["read_rows"](BASELINES) if row.entry.kind == "pretrained"]
    cards = {own["agent"]: own["sha256"] for row in rows for own in row.result["agents"]}
    names = "rookie", "champion", "champion-1"
    assert cards == {name: card_of(resolve_agent(name))["sha256"] for name in names}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda own: own["versions"].update(bots=1), "bot version"),
        (lambda own: own.update(quick=True), "it is quick"),
        (lambda own: own["agents"].pop(), "needs 3 runs"),
        (lambda own: own["agents"].append(own["agents"][0]), "are the same"),
        (lambda own: own["agents"][0].update(forfeits=1), "forfeited"),
        (lambda own: own["agents"][0].update(training_ticks=2 * 10**6), "one track"),
        (lambda own: own["agents"][0].update(training_ticks=None), "gives ticks"),
        (lambda own: own["agents"][1]["seen"].update(equivalent_skill=9), "does not follow"),
        (lambda own: own["seen"].update(equivalent_skill=9), "does not follow"),
    ],
)
def test_an_unfit_result_is_refused(tmp_path, edit, message):
    result = json.loads((BASELINES / "results/stock-ppo-1m.json").read_bytes())
    edit(result)
    folder = shutil.copytree(BASELINES, tmp_path / "baselines")
    (folder / "results/stock-ppo-1m.json").write_text(json.dumps(result))
    with pytest.raises(InputError, match=f"stock-ppo-1m.json: .*{message}"):
        SCRIPT["read_rows"](folder)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["ppo", "recurrent-ppo"])
def test_the_stock_baselines_leave_a_run_that_knows_its_track(tmp_path, method):
    threads = torch.get_num_threads()
    runpy.run_path(str(BASELINES / "stable_baselines.py"))["train"](method, 9000, 0, tmp_path / "a")
    torch.set_num_threads(threads)
    card = card_of(resolve_agent(str(tmp_path / "a")))
    assert (card["training_ticks"], card["budget"], card["demonstrations"]) == (8192, "1M", False)
