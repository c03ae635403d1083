// Small helpers for the page. Words only ever become text, never markup.

import type { Colour, Match } from "../data/match";

export type Content = string | Node;

export function byId<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element(tag: string, className = "", ...children: Content[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function tableRow(tag: "td" | "th", ...cells: (Content | Content[])[]): HTMLElement {
  return element("tr", "", ...cells.map((cell) => element(tag, "", ...[cell].flat())));
}

export function css(colour: Colour): string {
  return `rgb(${colour.join(" ")})`;
}

/** Blue's are square, so that teams differ by more than their colour. */
export function badge(match: Match, seat: number): HTMLElement {
  const made = element("span", match.teamOf(seat) === 1 ? "badge square" : "badge", `${seat + 1}`);
  made.style.background = css(match.heading.seatColours[seat]);
  return made;
}

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;
}
