"""The benchmark's result as one HTML page, which loads nothing and runs nothing.

Its first screen says how good an agent is, and at what it is weak. The evidence follows.
"""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.benchmark.protocol import SEEN, Data
from brainworks.agents.benchmark.report import plots, tables, wording
from brainworks.agents.benchmark.report.samples import PLAYED, SampleMatch
from brainworks.agents.benchmark.report.tables import TextTable
from brainworks.agents.benchmark.report.wording import GROUP_HINTS, GROUP_NAMES, SCENE_NAMES
from brainworks.bots.profile import parse_bot

Heat = dict[str, NDArray[np.int64]]


def report_html(document: Data, heats: Sequence[Heat], samples: Sequence[SampleMatch] = ()) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in document["versions"].items())
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    top = max(parse_bot(name).skill for name in document["bots"])
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>BrainWorks Arena benchmark</title><style>{style}</style>",
        f"<h1>BrainWorks Arena benchmark{' (quick)' * document['quick']}: {escape(versions)}</h1>",
        *(f'<p class="note">{note}</p>' for note in wording.notes(document)),
    ]
    if len(document["agents"]) > 1:
        parts += [
            "<article>",
            *map(_table, [tables.profiles(document), *tables.rivalries(document)]),
        ]
        parts += ["</article>"]
    for result, heat in zip(document["agents"], heats, strict=True):
        parts += [
            "<article>",
            *_first_screen(result, top),
            *[_links(samples)] * bool(samples and result["agent"] == samples[0].agent),
            *_evidence(result, heat, top),
            "</article>",
        ]
    if elo := "".join(map(_table, tables.ratings(document))):
        parts += [_details("Ratings on the Elo scale", elo)]
    return "\n".join([*parts, "</html>\n"])


def _first_screen(result: Data, top: float) -> list[str]:
    return [
        f"<h2>{escape(result['agent'])}</h2>",
        _columns(f"<div>{_verdict(result, top)}</div>", _weaknesses(result)),
        _columns(f"<div>{_profile(result, top)}</div>", f"<div>{_scenes(result)}</div>"),
    ]


def _links(samples: Sequence[SampleMatch]) -> str:
    items = (
        f'<li><a href="{own.file}">{own.rank.capitalize()}</a>: {escape(own.caption)}</li>'
        for own in samples
    )
    hint = f"Of {PLAYED} more matches, which are not part of the rating."
    return f"<h3>Watch it play<small>{hint}</small></h3><ul>{''.join(items)}</ul>"


def _columns(left: str, right: str) -> str:
    return f'<div class="columns">{left}{right}</div>'


def _verdict(result: Data, top: float) -> str:
    group = wording.rated_groups(result)[0]
    own, place = result[group], f"{GROUP_NAMES[group]} ({GROUP_HINTS[group]})"
    skill, (low, high) = own["equivalent_skill"], own["skill_interval"]
    meaning = {
        None: f"it is an even match for a bot of skill {skill:.1f}",
        "below": f"it is no better than the weakest bot, of skill {skill:g}",
        "above": f"it is ahead of the strongest bot that it met, of skill {skill:g}",
    }[own["off_ladder"]]
    return (
        f'<div class="skill">Skill {skill:.1f} <span>of {top:g}</span></div>'
        f"<small>Between {low:.2f} and {high:.2f}, with 95% confidence</small>"
        f"<p>On {'the ' * (group == SEEN)}{place}, {meaning}. "
        "From skill 1 up, each bot wins about four duels in five against the one below.</p>"
        f"<p><small>{escape(wording.about(result))}</small></p>"
    )


def _weaknesses(result: Data) -> str:
    if len(wording.rated_groups(result)) == 1:
        return ""
    found = "".join(f"<li>{wording.capital(text)}</li>" for text in wording.weaknesses(result))
    body = (
        f"<ul>{found}</ul>"
        if found
        else "<p>Nothing that was tried is clearly below its level.</p>"
    )
    more = "<small>The whole profile tries more.</small>" * (not result.get("scenes"))
    return f'<div class="weaknesses"><h3>Where it is weak</h3>{body}{more}</div>'


def _profile(result: Data, top: float) -> str:
    weak, rows = wording.weak_groups(result), []
    for group in wording.rated_groups(result):
        skill, interval = result[group]["equivalent_skill"], result[group]["skill_interval"]
        bar = _bar(skill / top, [end / top for end in interval])
        rows += [_row(GROUP_NAMES[group], GROUP_HINTS[group], bar, f"{skill:.1f}", group in weak)]
    ends = "".join(f"<span>{skill:g}</span>" for skill in (0, top / 2, top))
    return (
        "<h3>Skill in each kind of match<small>A thin line is a 95% interval.</small></h3>"
        f'{"".join(rows)}<div class="row"><span></span><div class="axis">{ends}</div></div>'
    )


def _scenes(result: Data) -> str:
    if not result.get("scenes"):
        return ""
    weak, rows = wording.weak_scenes(result), []
    for name, own in result["scenes"].items():
        bar = _bar(own["score"], own["score_interval"])
        bar += f'<i class="peer" style="left:{own["peer_score"]:.1%}"></i>'
        rows += [_row(*SCENE_NAMES[name], bar, f"{own['score']:.0%}", name in weak)]
    hint = "The upright mark is what a bot of the same skill scores."
    return f"<h3>Short tests of one faculty<small>{hint}</small></h3>{''.join(rows)}"


def _bar(share: float, interval: Sequence[float]) -> str:
    span = f"left:{interval[0]:.1%};width:{interval[1] - interval[0]:.1%}"
    return f'<i class="bar" style="width:{share:.1%}"></i><i class="interval" style="{span}"></i>'


def _row(name: str, hint: str, bar: str, figure: str, weak: bool) -> str:
    return (
        f'<div class="row{" weak" * weak}"><div>{wording.capital(name)}<small>{hint}</small></div>'
        f'<div class="track">{bar}</div><b>{figure}{" <em>weak</em>" * weak}</b></div>'
    )


def _evidence(result: Data, heat: Heat, top: float) -> list[str]:
    return [
        "<h3>Against each bot</h3>",
        plots.by_skill(result, "margin", "Score margin a match", top),
        plots.by_skill(result, "win_share", "Share of wins", top),
        _details(
            "Every figure", "".join(map(_table, [*tables.scenes(result), tables.opponents(result)]))
        ),
        *map(_table, tables.play_style(result)),
        "<h3>Where it spends its time, beside the bots that it met</h3>",
        *(plots.heat_pair(arena, cells) for arena, cells in heat.items()),
    ]


def _details(title: str, body: str) -> str:
    return f"<details><summary>{title}</summary>{body}</details>"


def _table(table: TextTable) -> str:
    def row(cells: Iterable[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    head = f"<caption>{escape(table.title)}</caption>{row(table.headers, 'th')}"
    return (
        f'<div class="wide"><table>{head}{"".join(row(r, "td") for r in table.rows)}</table></div>'
    )
