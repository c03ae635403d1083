// The scores, health and armour at one moment.

import type { Match } from "../data/match";
import type { View } from "../view";
import { badge, byId, tableRow } from "./dom";

const FLAG_STATES = ["", ", flag taken", ", flag dropped"];

export function showScores(match: Match, view: View): void {
  const teams = match.tables.teams;
  const rows = [tableRow("th", "Player", "Health", "Armour", "Score")];
  const playersOf = (team: number) =>
    match.seats
      .filter((seat) => match.teamOf(seat) === team)
      .map((seat) => playerRow(match, view, seat));
  rows.push(...playersOf(-1));
  match.rows("teams", view.tick).forEach((row, team) => {
    const name = `${["Red", "Blue"][team]}${FLAG_STATES[teams.get("state", row)]}`;
    const heading = tableRow("td", name, `${teams.get("score", row)}`);
    heading.className = "team";
    heading.children[0].setAttribute("colspan", "3");
    rows.push(heading, ...playersOf(team));
  });
  byId("scores").replaceChildren(...rows);
}

function playerRow(match: Match, view: View, seat: number): HTMLElement {
  const { dead, get } = match.player(seat, view.tick);
  const stack = dead ? ["dead", ""] : [`${get("health")}`, `${get("armor")}`];
  const row = tableRow(
    "td",
    [badge(match, seat), match.heading.names[seat]],
    ...stack,
    `${get("score")}`,
  );
  row.className = seat === view.seat ? "chosen" : "";
  row.title = match.heading.names[seat];
  return row;
}
