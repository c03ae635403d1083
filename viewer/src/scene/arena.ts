// The arena: what stands still, the movers, and what can be seen through.

import { Group, Mesh, Raycaster, type ShaderMaterial, type Vector3 } from "three";
import { type Match, range, turned } from "../data/match";
import { ArenaMaterials, PLAIN, SKY } from "./arena_material";
import { channels, facesOf, SHEER, triangles } from "./geometry";
import { pose } from "./space";

const SKY_LABEL = 0;

export class Arena extends Group {
  private readonly materials: ArenaMaterials;
  private readonly moverOfFace = new Map<number, number>();
  private readonly walls: Mesh;

  constructor(private readonly match: Match) {
    super();
    const { arena_faces: faces, arena_groups: groups } = match.tables;
    this.materials = new ArenaMaterials(match);
    for (const group of range(0, groups.length)) {
      const mover = groups.get("mover", group);
      if (mover >= 0) for (const face of facesOf(groups, group)) this.moverOfFace.set(face, mover);
    }
    const all = range(0, faces.length);
    const isSheer = (face: number) => (faces.get("finish", face) & SHEER) !== 0;
    const still = all.filter((face) => !isSheer(face) && !this.moverOfFace.has(face));
    this.walls = this.addFaces(still, this.materials.solid);
    this.addFaces([...this.moverOfFace.keys()], this.materials.solid);
    this.addFaces(all.filter(isSheer), this.materials.sheer);
  }

  /** Nothing above `cut` is drawn. */
  show(tick: number, cut: number): void {
    const turns = this.match.tables.turns;
    const later = this.match.rows("turns", Math.ceil(tick));
    this.materials.cut.value = cut;
    this.match.rows("turns", tick).forEach((row, mover) => {
      const [pitch, yaw, roll] = ["angles.x", "angles.y", "angles.z"].map((name) =>
        turned(turns.get(name, row), turns.get(name, later[mover]), tick % 1),
      );
      const pivot = turns.point("pivot", row);
      const moved = pose(this.match.moverOffset(mover, tick).add(pivot), pitch, yaw, roll);
      this.materials.poses[1 + mover].multiplyMatrices(moved, pose(pivot.negate()));
    });
  }

  /** How far a ray gets before it meets the fixed map. */
  reach(from: Vector3, way: Vector3, most: number): number {
    return new Raycaster(from, way, 0, most).intersectObject(this.walls)[0]?.distance ?? most;
  }

  private addFaces(chosen: number[], material: ShaderMaterial): Mesh {
    const { arena_corners: corners, arena_faces: faces } = this.match.tables;
    const mesh = new Mesh(
      triangles(corners, faces, chosen, (face) => this.attributes(face)),
      material,
    );
    mesh.frustumCulled = false;
    if (chosen.length) this.add(mesh);
    return mesh;
  }

  private attributes(face: number): Record<string, number[]> {
    const { arena_faces: faces, surfaces, regions } = this.match.tables;
    const [surface, paint] = [faces.get("surface", face), faces.get("paint", face)];
    const mover = [1 + (this.moverOfFace.get(face) ?? -1)];
    if (surface < 0) {
      const look = paint >> 24 === SKY_LABEL ? SKY : PLAIN;
      return { paint: [...channels(paint), look], grid: [0, 1, 1, 0], region: [0, 0, 0], mover };
    }
    const look = surfaces.get("look", surface);
    const of = (...names: string[]) => names.map((name) => regions.get(name, surface));
    return {
      paint: [...this.match.heading.looks[look].map((channel) => channel / 255), look],
      grid: of("first", "columns", "rows", "axis"),
      region: of("u", "v", "density"),
      mover,
    };
  }
}
