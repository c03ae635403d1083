// Heat maps: squares on the floor, larger and brighter where there is more.

import { Color, MeshBasicMaterial, PlaneGeometry, Vector3 } from "three";
import { type Match, range } from "../data/match";
import type { View } from "../view";
import { Batch } from "./batch";
import { pose } from "./space";

const CELLS = { places: 48, deaths: 96 }; // u
const STOREY = 64; // u
const FEET = 22; // u from a player's origin to just over the floor
const RAMP = [new Color(0.25, 0.1, 0.55), new Color(0.9, 0.25, 0.3), new Color(1, 0.95, 0.4)];

export class HeatMap extends Batch {
  private shown = "";

  constructor(private readonly match: Match) {
    super(new PlaneGeometry(), new MeshBasicMaterial({ transparent: true, opacity: 0.85 }), 16384);
  }

  show({ heat, seat }: View, cut: number): void {
    const wanted = `${heat} ${seat} ${Math.floor(cut / STOREY)}`;
    if (wanted === this.shown) return;
    this.shown = wanted;
    this.empty();
    if (heat === "none") return;
    const cells = counted(heat === "places" ? this.places(seat) : this.deaths(), CELLS[heat]);
    const most = cells.reduce((highest, cell) => Math.max(highest, cell.count), 0);
    for (const { middle, count } of cells.filter((cell) => cell.middle.z < cut)) {
      const share = Math.log1p(count) / Math.log1p(most);
      const size = new Vector3().setScalar(CELLS[heat] * (0.3 + 0.66 * share));
      const half = Number(share > 0.5);
      this.put(pose(middle).scale(size), RAMP[half].clone().lerp(RAMP[half + 1], 2 * share - half));
    }
  }

  private places(seat: number): Vector3[] {
    const players = range(0, this.match.last + 1).map((tick) => this.match.player(seat, tick));
    return players.filter((own) => !own.dead && own.get("on_ground")).map((own) => own.origin);
  }

  private deaths(): Vector3[] {
    return this.match.events(0, this.match.last, "death").map((event) => event.origin);
  }
}

function counted(points: Vector3[], size: number): { middle: Vector3; count: number }[] {
  const cells = new Map<string, { middle: Vector3; count: number }>();
  for (const { x, y, z } of points) {
    const middle = new Vector3(size * Math.round(x / size), size * Math.round(y / size), z - FEET);
    const key = `${middle.x} ${middle.y} ${Math.round(z / STOREY)}`;
    const cell = cells.get(key) ?? { middle, count: 0 };
    cell.middle.z = Math.max(cell.middle.z, middle.z);
    cell.count++;
    cells.set(key, cell);
  }
  return [...cells.values()];
}
