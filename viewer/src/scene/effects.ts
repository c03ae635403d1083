// Beams, blasts, smoke and glows. Each depends only on the last second, so a seek costs nothing.

import {
  AdditiveBlending,
  BoxGeometry,
  type Color,
  Group,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import type { Colour, Match, MatchEvent, Player } from "../data/match";
import type { Arena } from "./arena";
import { Batch } from "./batch";
import { anglesOf, colorOf, direction, pose } from "./space";
import { handOf } from "./things";

const FIRE: Colour = [255, 150, 50];
const BLOOD: Colour = [255, 40, 30];
const SMOKE: Colour = [70, 62, 55];
const ARRIVAL: Colour = [130, 170, 255];
const MUZZLE = new Vector3(17, 0, 0);
const SMOKE_TICKS = 8;
const LONGEST_TICKS = 20;
// How long each weapon's shot shows, in ticks, and how thick it is, in u.
const BEAMS: Record<string, [number, number]> = {
  railgun: [LONGEST_TICKS, 2.5],
  lightning_gun: [1, 2],
  machinegun: [1, 0.4],
  shotgun: [2, 0.8],
};
const BLAST_RADII: Record<string, number> = { plasma_gun: 14, bfg: 90 };

function glowing(softness: number): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader: `
      varying vec3 colour, facing, eye;
      void main() {
        vec4 place = viewMatrix * instanceMatrix * vec4(position, 1.0);
        colour = instanceColor;
        facing = mat3(viewMatrix * instanceMatrix) * normal;
        eye = -place.xyz;
        gl_Position = projectionMatrix * place;
      }`,
    fragmentShader: `
      varying vec3 colour, facing, eye;
      void main() {
        float square = max(dot(normalize(facing), normalize(eye)), 0.001);
        gl_FragColor = vec4(colour * pow(square, ${softness.toFixed(1)}), 1.0);
      }`,
    blending: AdditiveBlending,
    transparent: true,
    depthWrite: false,
  });
}

export class Effects extends Group {
  private readonly glows = new Batch(new SphereGeometry(1, 12, 8), glowing(2), 2048);
  private readonly beams = new Batch(new BoxGeometry().translate(0.5, 0, 0), glowing(0), 128);
  private readonly shotEnds = new Map<number, Vector3>(); // by tick and seat

  constructor(
    private readonly match: Match,
    private readonly arena: Arena,
  ) {
    super();
    this.add(this.glows, this.beams);
  }

  show(tick: number, eyes: number): void {
    this.glows.empty();
    this.beams.empty();
    const kinds = ["fire", "explosion", "damage", "spawn", "teleport"];
    for (const event of this.match.events(tick - LONGEST_TICKS, tick, ...kinds)) {
      if (event.kind === "fire") this.putShot(event, tick, eyes);
      else this.putBurst(event, tick - event.tick, eyes);
    }
    this.putSmoke(tick);
    for (const seat of this.match.seats)
      if (seat !== eyes) this.putAura(this.match.player(seat, tick));
  }

  private glow(origin: Vector3, radius: number, colour: Colour, strength: number): void {
    const size = new Vector3().setScalar(radius);
    if (strength > 0) this.glows.put(pose(origin).scale(size), faded(colour, strength));
  }

  private putBurst(
    { kind, origin, what, actor, target }: MatchEvent,
    age: number,
    eyes: number,
  ): void {
    if (kind === "explosion") {
      const { name, colour } = this.match.heading.weapons[what];
      const radius = (BLAST_RADII[name] ?? 70) * Math.sqrt((age + 1) / 12);
      this.glow(origin, radius, name in BLAST_RADII ? colour : FIRE, 1.5 * (1 - age / 12));
    } else if (kind === "damage") {
      if (target !== eyes) this.glow(origin, 9 + 2 * age, BLOOD, 0.7 * (1 - age / 5));
    } else if (actor !== eyes) {
      this.glow(origin, 30 + 2 * age, ARRIVAL, 0.8 * (1 - age / 12));
    }
  }

  private putShot(event: MatchEvent, tick: number, eyes: number): void {
    const { name, colour, reach } = this.match.heading.weapons[event.what];
    const [life, width] = BEAMS[name] ?? [0, 0];
    if (tick - event.tick >= life) return;
    const shooter = this.match.player(event.actor, life < LONGEST_TICKS ? tick : event.tick);
    const start = MUZZLE.clone().applyMatrix4(handOf(shooter, event.actor === eyes));
    const span = this.shotEnd(event, reach, name === "railgun")
      .clone()
      .sub(start);
    const beam = pose(start, ...anglesOf(span)).scale(new Vector3(span.length(), width, width));
    this.beams.put(beam, faded(colour, 1 - (tick - event.tick) / life));
  }

  private shotEnd({ tick, actor, what }: MatchEvent, reach: number, pierces: boolean): Vector3 {
    const key = tick * this.match.seats.length + actor;
    const known = this.shotEnds.get(key);
    if (known) return known;
    const { eye, pitch, yaw } = this.match.player(actor, tick);
    const hit = this.match
      .events(tick, tick, "damage")
      .find((e) => e.actor === actor && e.what === what);
    const way = direction(pitch, yaw);
    const length = hit && !pierces ? eye.distanceTo(hit.origin) : this.arena.reach(eye, way, reach);
    const end = eye.addScaledVector(way, length);
    this.shotEnds.set(key, end);
    return end;
  }

  private putSmoke(tick: number): void {
    const missiles = this.match.tables.missiles;
    for (let past = Math.floor(tick); past > tick - SMOKE_TICKS && past >= 0; past--) {
      for (const row of this.match.rows("missiles", past)) {
        const { name } = this.match.heading.weapons[missiles.get("weapon", row)];
        const age = (tick - past) / SMOKE_TICKS;
        if (!(name in BLAST_RADII))
          this.glow(missiles.point("origin", row), 6 + 12 * age, SMOKE, 1 - age);
      }
    }
  }

  private putAura(player: Player): void {
    this.match.heading.powerupColours.forEach((colour, bit) => {
      if ((player.get("powerups") >> bit) & 1) this.glow(player.origin, 40, colour, 0.45);
    });
  }
}

function faded(colour: Colour, strength: number): Color {
  return colorOf(colour).multiplyScalar(strength);
}
