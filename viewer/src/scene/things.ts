// Players, items, missiles and flags, made of the models of `view/geometry/models.py`.

import { type Color, Group, Matrix4, ShaderMaterial, Vector3 } from "three";
import { CARRIED, type Match, type Player, range } from "../data/match";
import { Batch } from "./batch";
import { channels, facesOf, GLOWING, TINTED, triangles } from "./geometry";
import { anglesOf, colorOf, pose, raised } from "./space";

const COPIES = 512; // of one model
const SPIN = 120; // degrees a second, of items
const CROUCH_DROP = 15; // u
const HAND = new Vector3(3, -6.5, 12); // from the hips
const HELD = new Vector3(27, -10, -12); // from the eye, in its own view
const FLAG_ON_BACK = new Vector3(-11, 0, 0);

const MATERIAL = new ShaderMaterial({
  vertexShader: `
    attribute vec4 paint;
    varying vec3 colour;
    void main() {
      int finish = int(paint.w);
      vec3 facing = normalize(mat3(instanceMatrix) * normal);
      float light = 0.66 + 0.36 * dot(facing, vec3(0.48, 0.36, 0.8)) + 0.26 * (mat3(viewMatrix) * facing).z;
      colour = (finish & ${TINTED}) != 0 ? instanceColor : paint.rgb;
      colour *= (finish & ${GLOWING}) != 0 ? 1.0 : light;
      gl_Position = projectionMatrix * viewMatrix * instanceMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: "varying vec3 colour; void main() { gl_FragColor = vec4(colour, 1.0); }",
});

/** Where a living player's weapon is. `own` is for the view through its eyes. */
export function handOf(player: Player, own: boolean): Matrix4 {
  if (own) return pose(player.eye, player.pitch, player.yaw).multiply(pose(HELD));
  const hips = pose(raised(player.origin, -CROUCH_DROP * player.get("crouched")), 0, player.yaw);
  return pose(HAND.clone().applyMatrix4(hips), player.pitch, player.yaw);
}

export class Things extends Group {
  private readonly batches: Batch[];

  constructor(private readonly match: Match) {
    super();
    const { model_corners: corners, model_faces: faces, model_groups: groups } = match.tables;
    const paint = (face: number) => ({
      paint: [...channels(faces.get("paint", face)), faces.get("finish", face)],
    });
    this.batches = range(0, groups.length).map(
      (group) =>
        new Batch(triangles(corners, faces, facesOf(groups, group), paint), MATERIAL, COPIES),
    );
    this.add(...this.batches);
  }

  /** `eyes` is the seat through whose eyes the camera looks, or -1. */
  show(tick: number, eyes: number, cut: number): void {
    for (const batch of this.batches) batch.empty();
    this.putItems(tick, cut);
    this.putMissiles(tick);
    this.putFlags(tick, eyes);
    for (const seat of this.match.seats) {
      const player = this.match.player(seat, tick);
      if (seat !== eyes) this.putBody(player, this.match.seconds(tick));
      if (!player.dead) this.putWeapon(player, seat === eyes);
    }
  }

  /** Where the torsos are drawn, by seat. */
  torsos(): number[][] {
    const [batch, matrix] = [this.batches[this.match.heading.models.torso], new Matrix4()];
    return range(0, batch.count).map((index) => {
      batch.getMatrixAt(index, matrix);
      return new Vector3().setFromMatrixPosition(matrix).toArray();
    });
  }

  private put(model: string, place: Matrix4, tint?: Color): void {
    this.batches[this.match.heading.models[model]].put(place, tint);
  }

  private putItems(tick: number, cut: number): void {
    const { spots, drops } = this.match.tables;
    const yaw = SPIN * this.match.seconds(tick);
    const put = (kind: number, origin: Vector3) => {
      if (origin.z < cut)
        this.batches[kind].put(pose(raised(origin, 5 + 2.5 * Math.sin(yaw / 57)), 0, yaw));
    };
    for (const item of range(0, spots.length)) {
      if (this.match.isThere(item, tick))
        put(spots.get("kind", item), this.match.itemPlace(item, tick));
    }
    for (const row of this.match.rows("drops", tick))
      put(drops.get("kind", row), drops.point("origin", row));
  }

  private putMissiles(tick: number): void {
    const missiles = this.match.tables.missiles;
    const early = (tick - Math.ceil(tick)) / this.match.ticksPerSecond; // so that none enters a wall
    for (const row of this.match.rows("missiles", Math.ceil(tick))) {
      const { name, colour } = this.match.heading.weapons[missiles.get("weapon", row)];
      const velocity = missiles.point("velocity", row);
      const origin = missiles.point("origin", row).addScaledVector(velocity, early);
      const model = { rocket_launcher: "rocket", grenade_launcher: "grenade" }[name] ?? "bolt";
      this.put(model, pose(origin, ...anglesOf(velocity)), colorOf(colour));
    }
  }

  private putFlags(tick: number, eyes: number): void {
    const teams = this.match.tables.teams;
    this.match.rows("teams", tick).forEach((row, team) => {
      if (!teams.get("has_flag", row)) return;
      const [tint, carrier] = [
        colorOf(this.match.heading.teamColours[team]),
        teams.get("carrier", row),
      ];
      this.put("stand", pose(teams.point("stand", row)), tint);
      if (teams.get("state", row) !== CARRIED) {
        this.put(
          "flag",
          pose(teams.point("origin", row), 0, (SPIN / 3) * this.match.seconds(tick)),
          tint,
        );
      } else if (carrier !== eyes) {
        const { origin, yaw } = this.match.player(carrier, tick);
        this.put("flag", pose(origin, 0, yaw).multiply(pose(FLAG_ON_BACK)), tint);
      }
    });
  }

  private putBody(player: Player, seconds: number): void {
    const speed = Math.min(Math.hypot(player.get("velocity.x"), player.get("velocity.y")), 320);
    const stride = player.get("on_ground") ? 0.1 * speed * Math.sin(11.5 * seconds) : 22;
    let [lean, bend, swing, drop] = [0.2 * player.pitch, 0, stride, 0];
    if (player.dead) [lean, bend, swing, drop] = [-90, -90, 5, 18];
    else if (player.get("crouched")) [bend, swing, drop] = [-62, 0.3 * stride, CROUCH_DROP];
    const hips = pose(raised(player.origin, -drop), lean, player.yaw);
    const tint = colorOf(this.match.heading.seatColours[player.seat]);
    this.put("torso", hips, tint);
    for (const side of [-1, 1]) {
      const joint = new Vector3(0, 4.2 * side, 0).applyMatrix4(hips);
      this.put("leg", pose(joint, bend + swing * side, player.yaw), tint);
    }
  }

  private putWeapon(player: Player, own: boolean): void {
    const hand = handOf(player, own);
    this.batches[player.get("weapon")].put(hand);
    if (player.get("firing")) this.put("flash", hand);
  }
}
