// Where each player is, and where it has just been.

import { CARRIED, MAX_STRIDE, type Match } from "../data/match";
import { raised } from "../scene/space";
import { css } from "../ui/dom";
import type { View } from "../view";
import type { Pen } from "./pen";

const TRAIL_SECONDS = 6;

export function drawPlayers(pen: Pen, match: Match, view: View): void {
  const teams = match.tables.teams;
  const carried = match
    .rows("teams", view.tick)
    .filter((row) => teams.get("state", row) === CARRIED);
  for (const seat of match.seats) {
    const { origin, dead } = match.player(seat, view.tick);
    const at = pen.at(raised(origin, 34));
    const own = seat === view.seat && (view.camera === "eyes" || view.camera === "chase");
    if (!at || dead || own) continue;
    pen.badge(
      [at[0], at[1] - 16],
      `${seat + 1}`,
      css(match.heading.seatColours[seat]),
      match.teamOf(seat) === 1,
    );
    if (carried.some((row) => teams.get("carrier", row) === seat))
      pen.text([at[0], at[1] - 34], "flag", "#fff");
  }
  if (view.camera === "eyes") pen.cross(pen.middle, 6, "#fff");
}

export function drawTrails(pen: Pen, match: Match, { tick }: View): void {
  const first = Math.max(tick - TRAIL_SECONDS * match.ticksPerSecond, 0);
  for (const seat of match.seats) {
    const places = [raised(match.player(seat, tick).origin, -20)];
    for (let past = Math.floor(tick); past >= first; past--) {
      const { origin, dead } = match.player(seat, past);
      if (dead || origin.distanceTo(places[places.length - 1]) > MAX_STRIDE) break;
      places.push(raised(origin, -20));
    }
    pen.path(places, css(match.heading.seatColours[seat]), 2);
  }
}
