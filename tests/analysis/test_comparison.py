"""Statistics over seeds against rliable's own answers, and the tables and plots made of them."""

import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from support.paths import DATA

from brainworks import InputError
from brainworks.analysis import compare
from brainworks.analysis.comparison import statistics
from brainworks.analysis.comparison.run import AGGREGATES

GOLDEN = json.loads((DATA / "rliable.json").read_bytes())


@pytest.mark.parametrize("method", GOLDEN["methods"])
@pytest.mark.parametrize("name", [*AGGREGATES, "profile"])
def test_a_statistic_and_its_interval_are_rliables(method, name):
    scores, thresholds = np.array(method["scores"]), np.array(GOLDEN["thresholds"])
    measure = AGGREGATES.get(name, lambda own: statistics.performance_profile(own, thresholds))
    interval = statistics.bootstrap_interval(measure, scores, resamples=10_000)
    np.testing.assert_allclose(measure(scores), method[name])
    np.testing.assert_allclose(interval, method[f"{name}_interval"], atol=0.06)


def test_the_probability_of_improvement_and_its_interval_are_rliables():
    pair, measure = (
        [np.array(m["scores"]) for m in GOLDEN["methods"]],
        statistics.probability_of_improvement,
    )
    assert measure(*pair) == pytest.approx(GOLDEN["improvement"])
    assert statistics.bootstrap_interval(measure, *pair) == pytest.approx(
        GOLDEN["improvement_interval"], abs=0.03
    )


def stored(name, runs, pooled=True, **changes):
    groups = "seen", "held_out", "real_maps"
    agents = [
        {"agent": f"{name}-{number}", "sha256": None}
        | {group: {"equivalent_skill": skill} for group, skill in zip(groups, own, strict=False)}
        for number, own in enumerate(runs)
    ]
    result = {
        "format": 1,
        "versions": {"protocol": 2, "bots": 2},
        "pooled": pooled,
        "agents": agents,
    }
    Path(name).mkdir()
    Path(name, "result.json").write_text("\ufeff" + json.dumps(result | changes), encoding="utf-8")
    return name


def test_a_worked_example_from_files_to_tables_and_plots(run):
    good, poor = stored("good", [(4, 5, 0), (6, 9, 0)]), stored("poor", [(1, 5), (2, 3)])
    name = r"$a_b$ & <i>|\end{x}"
    status, out, _ = run("compare", f"{name}={good}", poor, "--out", "out", "--json")
    result = json.loads(out)
    first, (pair,) = result["methods"][0], result["improvements"]
    assert (status, result["tasks"]) == (0, ["seen", "held_out"])
    assert (first["iqm"], first["mean"], pair["probability"]) == (5.5, 6, (1 + 3.5 / 4) / 2)
    assert first["profile"][result["thresholds"].index(5)] == 0.5
    latex, markdown = (Path("out", f"tables.{kind}").read_text() for kind in ("tex", "md"))
    assert (
        r"\$a\_b\$ \& \textless{}i\textgreater{}\textbar{}\textbackslash{}end\{x\} & 2 & 5.50 ("
        in latex
    )
    assert r"| \$a\_b\$ \& \<i\>\|\\end{x} | 2 | 5.50 (" in markdown
    for plot in ("aggregates", "profiles", "improvements"):
        assert Path("out", f"{plot}.pdf").read_bytes().startswith(b"%PDF")
        tags = {own.tag.rpartition("}")[2] for own in ElementTree.parse(f"out/{plot}.svg").iter()}
        assert ("path" in tags, "image" in tags) == (True, False)
    assert "never overwritten" in run("compare", poor, "--out", "out")[2]
    assert "5.50 (" in run("compare", good)[1]


def test_results_of_one_name_are_joined_and_one_run_has_no_interval(run):
    a, b = stored("a", [(1, 2)], pooled=False), stored("b", [(3, 4)], pooled=False)
    apart, joined = compare(a, b), compare(f"mine={a}", f"mine={b}/result.json")
    assert [(own["method"], own["iqm_interval"]) for own in apart["methods"]] == [
        ("a-0", None),
        ("b-0", None),
    ]
    assert [(own["method"], own["scores"]) for own in joined["methods"]] == [
        ("mine", [[1, 2], [3, 4]])
    ]


def test_a_result_of_the_first_release_opens():
    (method,) = compare(DATA / "format-1" / "benchmark.json")["methods"]
    assert (method["method"], len(method["scores"][0])) == ("rookie", 2)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"versions": {"protocol": 1, "bots": 2}}, "differ in their protocol"),
        ({"versions": {"protocol": 2, "bots": 1}}, "differ in their bots"),
        ({"outside_protocol": {"rules": {}}}, "differ in their arenas or rules"),
        ({"format": 2}, "Upgrade"),
        ({"agents": []}, "not a result"),
        ({"agents": [{}]}, "damaged"),
        (
            {"agents": [{"agent": "a", "sha256": None, "seen": {"equivalent_skill": "x"}}]},
            "damaged",
        ),
        ({"agents": [{"agent": "a", "sha256": None}]}, "no group of matches in common"),
    ],
)
def test_results_that_cannot_be_compared_are_refused(run, changes, message):
    with pytest.raises(InputError, match=message):
        compare(stored("a", [(1, 2)]), stored("b", [(1, 2)], **changes))


def test_a_run_is_not_counted_twice_and_a_missing_result_is_named(run):
    assert "both called a" in run("compare", stored("a", [(1, 2)]), "a")[2]
    same = [
        {"agent": name, "sha256": "f0", "seen": {"equivalent_skill": 1}} for name in ("x", "./x")
    ]
    assert "given twice" in run("compare", stored("b", [], agents=same))[2]
    assert "Cannot read nowhere" in run("compare", "nowhere")[2]
