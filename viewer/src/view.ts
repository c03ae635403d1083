// The moment and the view, and how the address holds them.

import { MathUtils, Vector3 } from "three";
import type { Match } from "./data/match";

export const CAMERAS = ["chase", "eyes", "above", "free"] as const;
export const HEAT_MAPS = ["none", "places", "deaths"] as const;
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
export const MAX_PITCH = 89;
export const ZOOMS = [0.3, 8] as const;

export interface View {
  tick: number;
  playing: boolean;
  speed: number;
  camera: (typeof CAMERAS)[number];
  seat: number;
  beliefs: boolean;
  trails: boolean;
  heat: (typeof HEAT_MAPS)[number];
  // Degrees: in free flight the camera's own, and otherwise added to its usual ones.
  yaw: number;
  pitch: number;
  zoom: number;
  place: Vector3; // in free flight
}

const FAR = 2 ** 18; // u

/** Whatever is missing or makes no sense takes its default. */
export function readFragment(fragment: string, match: Match): View {
  const given = new URLSearchParams(fragment.replace(/^#/, ""));
  const number = (name: string, usual: number, low: number, high: number) => {
    const value = Number.parseFloat(given.get(name) ?? "");
    return Number.isFinite(value) ? MathUtils.clamp(value, low, high) : usual;
  };
  const seat = Math.round(number("player", match.heading.seat + 1, 1, match.seats.length)) - 1;
  const seconds = number("t", match.seconds(0), match.seconds(0), match.seconds(match.last));
  const tick = Math.round(match.tickAt(seconds));
  const { x, y, z } = match.player(seat, tick).eye;
  const along = (axis: string, usual: number) => number(axis, usual, -FAR, FAR);
  return {
    tick,
    playing: !given.has("t") && !matchMedia("(prefers-reduced-motion)").matches,
    speed: SPEEDS.find((own) => own === Number(given.get("speed"))) ?? 1,
    camera: CAMERAS.find((own) => own === given.get("camera")) ?? "chase",
    seat,
    beliefs: given.get("beliefs") !== "0",
    trails: given.get("trails") === "1",
    heat: HEAT_MAPS.find((own) => own === given.get("heat")) ?? "none",
    yaw: number("yaw", 0, -360, 360),
    pitch: number("pitch", 0, -MAX_PITCH, MAX_PITCH),
    zoom: number("zoom", 1, ...ZOOMS),
    place: new Vector3(along("x", x), along("y", y), along("z", z)),
  };
}

export function fragmentOf(view: View, match: Match): string {
  const { x, y, z } = view.place;
  const parts = {
    t: match.seconds(Math.floor(view.tick)),
    camera: view.camera,
    player: view.seat + 1,
    ...(view.speed !== 1 && { speed: view.speed }),
    ...(!view.beliefs && { beliefs: 0 }),
    ...(view.trails && { trails: 1 }),
    ...(view.heat !== "none" && { heat: view.heat }),
    ...((view.yaw || view.pitch) && { yaw: view.yaw % 360, pitch: view.pitch }),
    ...(view.zoom !== 1 && { zoom: view.zoom }),
    ...(view.camera === "free" && { x, y, z }),
  };
  const text = (own: string | number) => (typeof own === "number" ? Number(own.toFixed(2)) : own);
  return `#${Object.entries(parts)
    .map(([name, own]) => `${name}=${text(own)}`)
    .join("&")}`;
}
