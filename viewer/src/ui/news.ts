// Puts events into words.

import type { Match, MatchEvent } from "../data/match";
import { byId, element } from "./dom";

const NEWS_SECONDS = 4;
const MOST_LINES = 4;
const DEEDS: Record<string, string> = {
  flag_taken: "took",
  flag_returned: "returned",
  capture: "captured",
};

export function describe(match: Match, { kind, actor, target, what }: MatchEvent): string {
  const name = (seat: number) => `${match.heading.names[seat]} (${seat + 1})`;
  if (kind === "pickup") return `${name(actor)} took the ${match.heading.items[what].name}`;
  if (kind === "death") {
    const deed =
      actor < 0 || actor === target
        ? `${name(target)} died`
        : `${name(actor)} fragged ${name(target)}`;
    return `${deed}: ${match.heading.causes[what]}`;
  }
  const flag = `${["red", "blue"][what]} flag`;
  return actor < 0 ? `The ${flag} went home` : `${name(actor)} ${DEEDS[kind]} the ${flag}`;
}

export function showNews(match: Match, tick: number): void {
  const events = match.events(
    tick - NEWS_SECONDS * match.ticksPerSecond,
    tick,
    "death",
    ...Object.keys(DEEDS),
  );
  const lines = events.slice(-MOST_LINES).map((event) => element("li", "", describe(match, event)));
  byId("news").replaceChildren(...lines);
}
