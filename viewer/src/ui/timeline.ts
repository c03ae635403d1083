// The marks above the slider, and the charts below it.

import { type Match, type MatchEvent, range } from "../data/match";
import type { View } from "../view";
import { byId, clock, css, element } from "./dom";
import { describe } from "./news";

const LEAD_IN = 2; // s before a mark, to which a click on it goes
const MOST_POINTS = 1500; // of a line
const SVG = "http://www.w3.org/2000/svg";

interface Line {
  ticks: number[];
  values: number[];
  ink: string;
  dashed?: boolean;
}

export class Timeline {
  private readonly events: MatchEvent[];
  private captions: ((tick: number) => void)[] = [];
  private seat = -1;

  constructor(
    private readonly match: Match,
    private readonly seek: (tick: number) => void,
  ) {
    const events = match.events(0, match.last, "death", "pickup", "capture");
    this.events = events.filter(
      ({ kind, what }) => kind !== "pickup" || match.heading.items[what].big,
    );
    byId<HTMLInputElement>("scrub").max = `${match.last}`;
    byId("flag-key").hidden = match.heading.mode !== "ctf";
  }

  show({ tick, seat }: View): void {
    if (seat !== this.seat) {
      [this.seat, this.captions] = [seat, []];
      byId("marks").replaceChildren(...this.events.map((event) => this.mark(event)));
      byId("charts").replaceChildren(
        this.stackChart(),
        ...this.match.heading.curves.map((name, number) => this.curveChart(name, number)),
      );
    }
    const [now, end] = [Math.floor(tick), this.match.last].map((own) =>
      clock(this.match.seconds(own)),
    );
    byId<HTMLInputElement>("scrub").value = `${Math.floor(tick)}`;
    byId("scrub").ariaValueText = now;
    byId("clock").textContent = `${now} / ${end.slice(0, -3)}`;
    byId("charts").style.setProperty("--now", this.percent(tick));
    for (const caption of this.captions) caption(tick);
  }

  private percent(tick: number): string {
    return `${(100 * tick) / Math.max(this.match.last, 1)}%`;
  }

  private mark(event: MatchEvent): HTMLElement {
    const { kind, actor, target, tick } = event;
    const own =
      kind === "capture" || actor === this.seat || (kind === "death" && target === this.seat);
    const mark = element("button", `mark ${kind}${own ? "" : " others"}`);
    mark.title =
      mark.ariaLabel = `${clock(this.match.seconds(tick))} ${describe(this.match, event)}`;
    mark.tabIndex = -1;
    mark.style.left = this.percent(tick);
    mark.style.color = css(this.match.heading.seatColours[actor < 0 ? target : actor]);
    mark.onclick = () => this.seek(tick - LEAD_IN * this.match.ticksPerSecond);
    return mark;
  }

  private stackChart(): HTMLElement {
    const ticks = thinned(range(0, this.match.last + 1));
    const at = (name: string, tick: number) =>
      Math.max(this.match.player(this.seat, tick).get(name), 0);
    const lines = [
      { ticks, values: ticks.map((tick) => at("health", tick)), ink: "#6ef082" },
      { ticks, values: ticks.map((tick) => at("armor", tick)), ink: "#ffcd50", dashed: true },
    ];
    return this.chart(
      lines,
      0,
      200,
      (tick) =>
        `Health ${at("health", tick)} (solid) and armour ${at("armor", tick)} (dotted) of ${this.match.heading.names[this.seat]}`,
    );
  }

  private curveChart(name: string, number: number): HTMLElement {
    const table = this.match.tables[`curve_${number}`];
    const tickOf = (row: number) => Math.round(this.match.tickAt(table.get("time", row)));
    const rows = range(0, table.length).filter(
      (row) => tickOf(row) >= 0 && tickOf(row) <= this.match.last,
    );
    const values = rows.map((row) => table.get("value", row));
    const [low, high] = [Math.min, Math.max].map((pick) =>
      values.reduce((a, b) => pick(a, b), values[0] ?? 0),
    );
    const words = (value?: number) =>
      value === undefined ? "none" : `${Number(value.toPrecision(3))}`;
    const ticks = rows.map(tickOf);
    const line = { ticks: thinned(ticks), values: thinned(values), ink: "#6ec8ff" };
    return this.chart([line], low, high, (tick) => {
      const now = values[ticks.findLastIndex((own) => own <= tick)];
      return `${name} ${words(now)} (from ${words(low)} to ${words(high)})`;
    });
  }

  private chart(
    lines: Line[],
    low: number,
    high: number,
    words: (tick: number) => string,
  ): HTMLElement {
    const [svg, caption] = [document.createElementNS(SVG, "svg"), element("p")];
    svg.setAttribute("viewBox", `0 -3 ${Math.max(this.match.last, 1)} 106`);
    svg.setAttribute("preserveAspectRatio", "none");
    for (const { ticks, values, ink, dashed } of lines) {
      const line = svg.appendChild(document.createElementNS(SVG, "polyline"));
      const height = (value: number) => (high > low ? (100 * (high - value)) / (high - low) : 50);
      line.setAttribute(
        "points",
        ticks.map((tick, index) => `${tick},${height(values[index])}`).join(" "),
      );
      Object.assign(line.style, { color: ink, strokeDasharray: dashed ? "2 2" : "" });
    }
    svg.onclick = ({ clientX }) => {
      const { left, width } = svg.getBoundingClientRect();
      this.seek(Math.round(((clientX - left) / width) * this.match.last));
    };
    this.captions.push((tick) => caption.replaceChildren(words(tick)));
    return element("div", "chart", caption, svg);
  }
}

function thinned(values: number[]): number[] {
  const step = Math.ceil(values.length / MOST_POINTS);
  return values.filter((_, index) => index % step === 0);
}
