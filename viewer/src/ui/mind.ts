// The chosen player's beliefs and plans, in words.

import { type Match, range } from "../data/match";
import { SEEN, timedItems } from "../overlay/beliefs";
import type { View } from "../view";
import { byId, element, tableRow } from "./dom";

const HOWS = ["in sight", "heard", "last seen"];

export function showMind(match: Match, view: View): void {
  const facts = match.player(view.seat, view.tick).dead ? [["Self", "dead"]] : factsOf(match, view);
  byId("thinker").textContent = `The mind of ${match.heading.names[view.seat]}`;
  byId("mind").replaceChildren(
    ...facts.flatMap(([name, fact]) => [element("dt", "", name), element("dd", "", fact)]),
  );
  showTable("plans", ["Pickup plan", "Points a minute"], plansOf(match, view));
  showTable("timers", ["Item is back in", "Thinks", "Truly"], timersOf(match, view));
}

function showTable(id: string, heading: string[], rows: string[][]): void {
  byId(id).hidden = rows.length === 0;
  byId(id).replaceChildren(
    tableRow("th", ...heading),
    ...rows.map((row) => tableRow("td", ...row)),
  );
}

function factsOf(match: Match, view: View): string[][] {
  const { thoughts, rivals } = match.tables;
  const { get } = match.player(view.seat, view.tick);
  const row = match.rows("thoughts", view.tick)[view.seat];
  const weapon = match.heading.items[get("weapon")].name;
  const facts = [["Holds", get("ammo") > 0 ? `${weapon}, ${get("ammo")} rounds` : weapon]];
  if (thoughts.get("is_bot", row)) {
    const item = thoughts.get("goal_item", row);
    const fetching = item >= 0 && item < match.tables.spots.length;
    facts.push([
      "Goal",
      fetching
        ? `fetch ${match.itemKind(item).name}`
        : match.heading.goals[thoughts.get("goal", row)],
    ]);
    facts.push(["Aim", match.heading.aims[thoughts.get("aim", row)]]);
  }
  for (const own of match.planRows("rivals", view.tick, view.seat)) {
    facts.push([
      "Fight",
      `${rivals.get("pressing", own) ? "press" : "leave"}, with odds of ${rivals.get("odds", own)}%`,
    ]);
  }
  const enemies = match
    .rowsOfSeat("suspects", view.tick, view.seat)
    .map((own) => enemyFact(match, view.tick, own));
  return [...facts, ...(enemies.length ? enemies : [["Enemy", "no idea where"]])];
}

function enemyFact(match: Match, tick: number, row: number): string[] {
  const suspects = match.tables.suspects;
  const [how, who] = [suspects.get("how", row), suspects.get("who", row)];
  const age = Math.max(match.seconds(Math.floor(tick)) - suspects.get("noticed_at", row) / 1000, 0);
  const news = how === SEEN ? HOWS[how] : `${HOWS[how]} ${age.toFixed(1)} s ago`;
  if (who < 0) return ["Someone", news];
  const truth = match.player(who, Math.floor(tick));
  const gap =
    how === SEEN
      ? ""
      : `, now ${Math.round(truth.origin.distanceTo(suspects.point("origin", row)))} u off`;
  return [`Enemy ${who + 1}`, `${news}${gap}; health ${suspects.get("health", row)}?`];
}

function plansOf(match: Match, { tick, seat }: View): string[][] {
  const options = match.tables.options;
  return match.planRows("options", tick, seat).map((row) => {
    const stops = range(0, options.get("length", row)).map(
      (stop) => match.heading.items[options.get(`stops.${stop}.kind`, row)],
    );
    const names = stops.map(({ name, initials }) => (stops.length > 1 && initials) || name);
    return [names.join(" › ") || "fetch nothing", (60 * options.get("merit", row)).toFixed(1)];
  });
}

function timersOf(match: Match, { tick, seat }: View): string[][] {
  const words = (wait: number) =>
    wait === 0 ? "there" : wait < Infinity ? `${Math.ceil(wait)} s` : "later";
  return timedItems(match).map((item) => [
    match.itemKind(item).name,
    words(match.expectedWait(seat, item, tick)),
    words(match.trueWait(item, tick)),
  ]);
}
