// Places the camera for each kind of view.

import { Box3, MathUtils, PerspectiveCamera, Vector3 } from "three";
import { MAX_STRIDE, type Match } from "../data/match";
import { MAX_PITCH, type View } from "../view";
import type { Arena } from "./arena";
import { NO_CUT } from "./arena_material";
import { direction, raised } from "./space";

const CHASE = { distance: 150, pitch: 14, height: 46 };
const ABOVE = { furthest: 3400, pitch: 68, yaw: 90, field: 36 };
const FIELD = 74; // degrees, across the picture's shorter side
const HEADROOM = 72; // u over a player's origin, above which roofs are cut
const WALL_GAP = 10; // u
const STEADY_TICKS = 6;
const SAMPLED = 11; // one row in so many; a prime, so that each seat has its turn
const MARGIN = 170; // u

export class Camera extends PerspectiveCamera {
  cut = NO_CUT;
  private readonly bounds = new Box3(); // of where the players go

  constructor(
    private readonly match: Match,
    private readonly arena: Arena,
  ) {
    super();
    this.up.set(0, 0, 1);
    const { players, spots } = match.tables;
    for (let row = 0; row < spots.length; row++)
      this.bounds.expandByPoint(spots.point("origin", row));
    for (let row = 0; row < players.length; row += SAMPLED) {
      if (players.get("on_ground", row)) this.bounds.expandByPoint(players.point("origin", row));
    }
    this.bounds.expandByPoint(players.point("origin", 0)).expandByScalar(MARGIN);
  }

  follow(view: View): void {
    const player = this.match.player(view.seat, view.tick);
    const above = view.camera === "above";
    this.cut = above ? this.groundOf(view) + HEADROOM : NO_CUT;
    this.setLens(above ? ABOVE.field : FIELD, above ? 100 : 2);
    if (view.camera === "free") this.look(view.place, direction(view.pitch, view.yaw));
    else if (view.camera === "eyes")
      this.look(player.eye, direction(held(player.pitch), player.yaw));
    else if (above) this.overlook(view, player.origin);
    else this.chase(view, player.origin);
    this.updateMatrixWorld();
  }

  /** It follows the player only as far as the picture stays full. */
  private overlook(view: View, origin: Vector3): void {
    const way = direction(
      MathUtils.clamp(ABOVE.pitch + view.pitch, 20, MAX_PITCH),
      ABOVE.yaw + view.yaw,
    );
    const size = this.bounds.getSize(new Vector3());
    const spread = 2 * Math.tan(MathUtils.degToRad(this.fov / 2));
    const whole = Math.max(size.x / this.aspect, size.y) / spread;
    const distance = Math.min(whole, ABOVE.furthest) * view.zoom;
    const slack = size
      .sub(new Vector3(this.aspect, 1, 0).multiplyScalar(spread * distance))
      .max(new Vector3());
    const box = new Box3().setFromCenterAndSize(this.bounds.getCenter(new Vector3()), slack);
    this.look(box.clampPoint(origin, new Vector3()).addScaledVector(way, -distance), way);
  }

  private chase(view: View, origin: Vector3): void {
    const rise = this.arena.reach(origin, this.up, CHASE.height + WALL_GAP) - WALL_GAP;
    const target = raised(origin, rise);
    const way = direction(held(CHASE.pitch + view.pitch), this.steadyYaw(view) + view.yaw);
    const room = this.arena.reach(target, way.clone().negate(), CHASE.distance * view.zoom);
    this.look(target.addScaledVector(way, -Math.max(room - WALL_GAP, 0)), way);
  }

  /** The mean over the ticks around, as a flick of the wrist would throw the camera about. */
  private steadyYaw({ seat, tick }: View): number {
    const [sum, here] = [new Vector3(), this.match.player(seat, tick).origin];
    for (let step = -STEADY_TICKS; step <= STEADY_TICKS; step++) {
      const then = this.match.player(seat, MathUtils.clamp(tick + step, 0, this.match.last));
      const weight = Number(then.origin.distanceTo(here) < 2 * MAX_STRIDE);
      sum.addScaledVector(direction(0, then.yaw), weight * (1 + STEADY_TICKS - Math.abs(step)));
    }
    return MathUtils.radToDeg(Math.atan2(sum.y, sum.x));
  }

  /** The height at which it last stood, so that a jump or a fall does not move the cut. */
  private groundOf({ seat, tick }: View): number {
    let past = tick;
    while (past >= 1 && tick - past < 100 && !this.match.player(seat, past).get("on_ground"))
      past--;
    return this.match.player(seat, past).origin.z;
  }

  private look(from: Vector3, way: Vector3): void {
    this.position.copy(from);
    this.lookAt(from.clone().add(way));
  }

  private setLens(field: number, near: number): void {
    const half = Math.tan(MathUtils.degToRad(field / 2)) / Math.min(this.aspect, 1);
    [this.fov, this.near, this.far] = [2 * MathUtils.radToDeg(Math.atan(half)), near, 40000];
    this.updateProjectionMatrix();
  }
}

export function held(pitch: number): number {
  return MathUtils.clamp(pitch, -MAX_PITCH, MAX_PITCH);
}
