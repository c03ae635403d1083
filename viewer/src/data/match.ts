// A match at any moment, without playing it from the start. A tick may be a fraction.

import { MathUtils, type Vector3 } from "three";
import type { Index, Table } from "./archive";

export type Colour = [number, number, number];

export interface Heading {
  names: string[];
  arena: string;
  mode: "ffa" | "tdm" | "ctf";
  goals: string[];
  aims: string[];
  curves: string[];
  start: number; // ms on the match clock
  ticks: number;
  cutOff: boolean;
  seat: number;
  tickMs: number;
  planTicks: number;
  items: { name: string; initials: string; big: boolean }[];
  weapons: { name: string; colour: Colour; reach: number }[];
  events: string[];
  causes: string[];
  models: Record<string, number>;
  looks: Colour[];
  seatColours: Colour[];
  teamColours: Colour[];
  powerupColours: Colour[];
  sky: Colour;
  tables: Index;
}

export interface Player {
  seat: number;
  origin: Vector3;
  eye: Vector3;
  pitch: number; // degrees, positive down
  yaw: number;
  dead: boolean;
  /** Any other column of the players' table. */
  get(name: string): number;
}

export interface MatchEvent {
  tick: number;
  kind: string;
  actor: number;
  target: number;
  what: number;
  origin: Vector3;
  source: Vector3;
}

export const CARRIED = 1;
export const NEVER = 2 ** 30; // ms; an item that is due later is not expected at all
export const MAX_STRIDE = 160; // u in a tick; whoever went further was teleported

export function range(start: number, stop: number): number[] {
  return Array.from({ length: Math.max(stop - start, 0) }, (_, step) => start + step);
}

export function turned(from: number, to: number, share: number): number {
  return from + share * (MathUtils.euclideanModulo(to - from + 180, 360) - 180);
}

export class Match {
  readonly seats: number[];
  readonly last: number;
  readonly ticksPerSecond: number;

  constructor(
    readonly heading: Heading,
    readonly tables: Record<string, Table>,
  ) {
    this.seats = range(0, heading.names.length);
    this.last = heading.ticks - 1;
    this.ticksPerSecond = 1000 / heading.tickMs;
  }

  seconds(tick: number): number {
    return (this.heading.start + tick * this.heading.tickMs) / 1000;
  }

  tickAt(seconds: number): number {
    return (1000 * seconds - this.heading.start) / this.heading.tickMs;
  }

  /** Red is 0 and blue 1. Without teams it is -1. */
  teamOf(seat: number): number {
    return this.heading.mode === "ffa" ? -1 : Number(2 * seat >= this.seats.length);
  }

  rows(table: string, tick: number): number[] {
    const starts = this.tables[`${table}_starts`].column("row");
    return range(starts[Math.floor(tick)], starts[Math.floor(tick) + 1]);
  }

  rowsOfSeat(table: string, tick: number, seat: number): number[] {
    return this.rows(table, tick).filter((row) => this.tables[table].get("seat", row) === seat);
  }

  /** For the tables that are kept only now and then. */
  planRows(table: string, tick: number, seat: number): number[] {
    return this.rowsOfSeat(table, tick / this.heading.planTicks, seat);
  }

  player(seat: number, tick: number): Player {
    const table = this.tables.players;
    const row = Math.floor(tick) * this.seats.length + seat;
    const next = Math.ceil(tick) * this.seats.length + seat;
    const [from, to] = [table.point("origin", row), table.point("origin", next)];
    const dead = table.get("dead", row) === 1;
    const jumps = from.distanceTo(to) > MAX_STRIDE || (dead && table.get("dead", next) === 0);
    const share = jumps ? 0 : tick % 1;
    const angle = (name: string) => turned(table.get(name, row), table.get(name, next), share);
    const origin = from.lerp(to, share);
    const height = MathUtils.lerp(table.get("eye", row), table.get("eye", next), share);
    const eye = origin.clone().setZ(origin.z + height);
    const get = (name: string) => table.get(name, row);
    return { seat, origin, eye, pitch: angle("pitch"), yaw: angle("yaw"), dead, get };
  }

  /** Those of some kinds from one tick to another, both included. */
  events(first: number, last: number, ...kinds: string[]): MatchEvent[] {
    const table = this.tables.events;
    const found: MatchEvent[] = [];
    for (let tick = Math.max(Math.ceil(first), 0); tick <= last; tick++) {
      for (const row of this.rows("events", tick)) {
        const kind = this.heading.events[table.get("kind", row)];
        if (!kinds.includes(kind)) continue;
        const [actor, target, what] = ["actor", "target", "what"].map((n) => table.get(n, row));
        const [origin, source] = [table.point("origin", row), table.point("source", row)];
        found.push({ tick, kind, actor, target, what, origin, source });
      }
    }
    return found;
  }

  moverOffset(mover: number, tick: number): Vector3 {
    const at = (own: number) => this.tables.movers.point("", this.rows("movers", own)[mover]);
    return at(tick).lerp(at(Math.ceil(tick)), tick % 1);
  }

  itemPlace(item: number, tick: number): Vector3 {
    const origin = this.tables.spots.point("origin", item);
    const mover = this.tables.spots.get("carrier", item);
    if (mover < 0) return origin;
    return origin.add(this.moverOffset(mover, tick)).sub(this.tables.parts.point("offset", mover));
  }

  itemKind(item: number): Heading["items"][number] {
    return this.heading.items[this.tables.spots.get("kind", item)];
  }

  isThere(item: number, tick: number): boolean {
    return latest(this.tables.items, item, tick) === 1;
  }

  /** The seconds until a player counts on an item: 0 if it does now, or Infinity. */
  expectedWait(seat: number, item: number, tick: number): number {
    const due = latest(this.tables.expected, seat * this.tables.spots.length + item, tick);
    return due >= NEVER ? Infinity : Math.max(due / 1000 - this.seconds(tick), 0);
  }

  /** The seconds until an item is truly back, or Infinity if the page ends first. */
  trueWait(item: number, tick: number): number {
    if (this.isThere(item, tick)) return 0;
    const table = this.tables.items;
    const next = rowOfLatest(table, item, tick) + 1;
    if (table.get("slot", next) !== item) return Infinity;
    return (table.get("tick", next) - tick) / this.ticksPerSecond;
  }
}

function latest(changes: Table, slot: number, tick: number): number {
  return changes.get("value", rowOfLatest(changes, slot, tick));
}

/** Changes are sorted by slot, and then by tick. */
function rowOfLatest(changes: Table, slot: number, tick: number): number {
  const [slots, ticks] = [changes.column("slot"), changes.column("tick")];
  let [low, high] = [0, changes.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (slots[middle] < slot || (slots[middle] === slot && ticks[middle] <= tick)) low = middle;
    else high = middle;
  }
  return low;
}
