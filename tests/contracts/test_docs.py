"""The manual's Python runs, and its links and file names lead somewhere."""

import json
import re
from pathlib import Path

import pytest
from stable_baselines3 import PPO
from support.paths import ROOT

import brainworks
from brainworks.bots.profile import TRAIT_NAMES

PAGES = [
    page
    for folder in (".", "docs", "agents/pretrained")
    for page in sorted((ROOT / folder).glob("*.md"))
]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_of_a_page_runs_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    learn = PPO.learn
    monkeypatch.setattr(
        PPO,
        "learn",
        lambda model, steps, *rest, **named: learn(model, min(steps, 1), *rest, **named),
    )
    for arena in blocks(page, "toml")[:1]:
        Path("yard.toml").write_text(arena, encoding="utf-8")
    exec("\n".join(blocks(page, "python")), {})


@pages
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")
    ):
        text = (page.parent / (path or page.name)).read_text(encoding="utf-8")
        headings = [
            h.lower().replace(",", "").replace(" ", "-")
            for h in re.findall(r"^#+ (.*)", text, re.MULTILINE)
        ]
        assert not anchor or anchor in headings


@pages
def test_the_source_files_that_a_page_names_exist(page):
    """A page may leave out the start of a path. `train.py` is a user's own."""
    tops = "brainworks", "envs", "agents", "train", "tests", "docs", "examples", "baselines"
    paths = [path.as_posix() for top in tops for path in (ROOT / top).rglob("*.py")]
    named = set(re.findall(r"[` ]([\w/]+\.py)\b", page.read_text(encoding="utf-8"))) - {"train.py"}
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []


def test_the_bots_page_names_every_trait():
    text = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    assert [name for name in TRAIT_NAMES if f"`{name}`" not in text] == []


@pytest.mark.slow
def test_the_notebook_trains_rates_and_shows_a_video(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 0.1)
    notebook = json.loads((ROOT / "examples/train_rate_watch.ipynb").read_text(encoding="utf-8"))
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    names = {}
    exec(cells[0], names)
    names |= {"STEPS": 1, "SECONDS": 0.1}
    code, shown = "\n".join(cells[1:]).rsplit("\n", 1)
    exec(code, names)
    assert "data:video/mp4;base64,AAAA" in eval(shown, names)._repr_html_()


def test_the_citation_is_of_this_version():
    assert f"\nversion: {brainworks.__version__}\n" in (ROOT / "CITATION.cff").read_text()
