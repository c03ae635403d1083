// What the chosen player believes and intends, beside what is so.

import { type Match, range } from "../data/match";
import { raised } from "../scene/space";
import type { View } from "../view";
import type { Pen } from "./pen";

export const [SEEN, HEARD, REMEMBERED] = [0, 1, 2];
const INKS = ["#fff4aa", "#ffbe46", "#c8aaff"];
const ROUTE = "#5ae6a0";
const RING = 13; // pixels
const FAR_OFF = 48; // u from the truth

export function drawBeliefs(pen: Pen, match: Match, view: View): void {
  if (match.player(view.seat, view.tick).dead) return;
  drawPlans(pen, match, view);
  drawTimers(pen, match, view);
  drawEnemies(pen, match, view);
  const flags = match.tables.known_flags;
  for (const row of match.rowsOfSeat("known_flags", view.tick, view.seat)) {
    const at = pen.at(flags.point("origin", row));
    if (at)
      pen.text(
        [at[0], at[1] + 24],
        `${["red", "blue"][flags.get("team", row)]} flag?`,
        INKS[REMEMBERED],
      );
  }
}

function drawEnemies(pen: Pen, match: Match, { tick, seat }: View): void {
  const suspects = match.tables.suspects;
  for (const row of match.rowsOfSeat("suspects", tick, seat)) {
    const [how, who] = [suspects.get("how", row), suspects.get("who", row)];
    const truth = who < 0 ? undefined : match.player(who, tick);
    const place = how === SEEN && truth ? truth.origin : suspects.point("origin", row);
    if (truth && !truth.dead && truth.origin.distanceTo(place) > FAR_OFF) {
      pen.path([place, truth.origin], INKS[how], 1, [2, 4]);
    }
    const at = pen.at(place);
    if (!at) continue;
    pen.arc(at, RING, INKS[how], how === REMEMBERED ? [4, 4] : []);
    if (how === HEARD)
      for (const side of [0, 1]) pen.arc(at, RING + 6, INKS[how], [], side - 0.2, side + 0.2);
    if (how !== SEEN) pen.text(at, who < 0 ? "?" : `${who + 1}?`, INKS[how]);
  }
}

function drawPlans(pen: Pen, match: Match, { tick, seat }: View): void {
  const { routes, guesses } = match.tables;
  const route = match.planRows("routes", tick, seat).map((row) => routes.point("origin", row));
  pen.path(
    route.map((place) => raised(place, -22)),
    ROUTE,
    2,
  );
  for (const row of match.planRows("guesses", tick, seat)) {
    const at = pen.at(guesses.point("origin", row));
    if (at) pen.cross(at, 3, INKS[REMEMBERED]);
  }
}

export function timedItems(match: Match): number[] {
  return range(0, match.tables.spots.length).filter((item) => match.itemKind(item).big);
}

function drawTimers(pen: Pen, match: Match, { tick, seat }: View): void {
  for (const item of timedItems(match)) {
    const wait = match.expectedWait(seat, item, tick);
    const at = pen.at(raised(match.itemPlace(item, tick), 10));
    if (at && wait > 0 && wait < Infinity)
      pen.text(at, `${match.itemKind(item).initials} ${Math.ceil(wait)} s`, "#fff");
  }
}
