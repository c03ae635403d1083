"""Each figure in the README is worked out again from the page or result that it comes from."""

import re
import tomllib

import pytest
from support.paths import ROOT

from brainworks.bots.skill import MAX_SKILL, MIN_SKILL, SKILLS

WORDS = {2: "twice", 3: "three", 5: "five", 11: "eleven"}


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def section(page, heading):
    return read(page).split(f"## {heading}\n")[1].split("\n## ")[0]


def rows(text):
    """Return the cells of every table's rows, by their first cell."""
    lines = [line.strip("|").split("|") for line in text.splitlines() if line.startswith("| ")]
    return {cells[0].strip(): [cell.strip() for cell in cells[1:]] for cells in lines}


def number(text):
    return float(re.search(r"[-+]?\d[\d,.]*", text)[0].replace(",", ""))


def training():
    minutes = WORDS[tomllib.loads(read("train/rookie.toml"))["minutes"]]
    table = rows(section("docs/measurements.md", "Training"))
    ahead = [seed for seed, row in table.items() if seed.isdigit() and number(row[2]) > 0]
    assert len(ahead) == len(table) - 1
    return [
        f"trains an agent for {minutes} minutes",
        f"After {minutes} minutes, `make train`'s agent beats skill 5",
        f"for each of {WORDS[len(ahead)]} seeds",
    ]


def champion():
    card = read("agents/pretrained/champion.md")
    hours = re.search(r"([\d.]+) CPU hours", card)[1]
    share = re.search(r"It wins (\d+%) of its duels against `champion-1`", card)[1]
    return [f"After {hours} CPU hours, `champion` wins {share} of its duels against `champion-1`"]


def speed():
    table = rows(read("docs/speed.md"))
    ratio = number(table["Vector duel, `atrium`"][0]) / number(table["ViZDoom, duel"][0])
    camera = number(
        table["With the 160 \N{MULTIPLICATION SIGN} 120 camera: colour, depth and labels"][0]
    )
    cold = number(table["First step from a cold cache, on two cores"][0])
    return [
        f"about {ratio:.0f} times ViZDoom's steps",
        f"about {WORDS[round(camera)]} times ViZDoom's",
        f"compiles for about {round(cold, -1):.0f} s",
    ]


def ladder():
    table = rows(section("docs/measurements.md", "The ladder"))
    wins = [number(table[f"{skill} against {skill - 1}"][0]) for skill in SKILLS[2:]]
    return [
        f"each skill from 2 up wins {min(wins):.0f}% to {max(wins):.0f}% of its duels",
        f"any skill from {MIN_SKILL} to {MAX_SKILL}",
    ]


def top_skill():
    _, *arenas, _ = rows(
        section("docs/measurements.md", "Skill 10 against trained agents")
    ).values()
    least = int(min(number(row[0]) for row in arenas))
    return [
        f"Skill {MAX_SKILL} wins at least {least}% of its duels against `champion-1`",
        f"on each of {WORDS[len(arenas)]} arenas",
    ]


def maps():
    row = rows(section("docs/measurements.md", "Arenas"))["OpenArena"]
    (fine, count), (fetched, items) = (map(number, row[column].split(" of ")) for column in (0, 4))
    assert fine == count
    return [f"all {count:.0f} of OpenArena's", f"fetch {fetched / items:.0%} of the items"]


def pythons():
    oldest = tomllib.loads(read("pyproject.toml"))["project"]["requires-python"].lstrip(">=")
    newest = max(re.findall(r'python: "([\d.]+)"', read(".github/workflows/tests.yml")))
    return [f"Python {oldest} or later", f"the suite on Python {oldest}", f"training on {newest}"]


SOURCES = [training, champion, speed, ladder, top_skill, maps, pythons]
README = " ".join(read("README.md").split())


@pytest.mark.parametrize("source", SOURCES)
def test_a_figure_agrees_with_its_source(source):
    assert [claim for claim in source() if claim not in README] == []


def test_no_figure_lacks_a_source():
    text = "\n".join(section("README.md", name) for name in ("Leaderboard", "Figures", "Limits"))
    text = " ".join(re.sub(r"(?m)^\|.*", "", text).split())
    for claim in ["x86-64", *(claim for source in SOURCES for claim in source())]:
        text = text.replace(claim, "")
    assert re.findall(r".{0,20}\d.{0,20}", text) == []
