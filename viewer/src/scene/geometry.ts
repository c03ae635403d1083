// Turns the faces of `brainworks/view/geometry/mesh.py` into triangles.

import { BufferGeometry, Float32BufferAttribute } from "three";
import type { Table } from "../data/archive";
import { range } from "../data/match";

export const [GLOWING, TINTED, SHEER] = [1, 2, 4];

export function facesOf(groups: Table, group: number): number[] {
  const first = groups.get("first", group);
  return range(first, first + groups.get("count", group));
}

export function channels(paint: number): number[] {
  return [0, 8, 16].map((shift) => ((paint >> shift) & 255) / 255);
}

/** `attributes` gives the values that all of a face's corners share. */
export function triangles(
  corners: Table,
  faces: Table,
  chosen: number[],
  attributes: (face: number) => Record<string, number[]>,
): BufferGeometry {
  const values: Record<string, number[]> = { position: [] };
  const indices: number[] = [];
  for (const face of chosen) {
    const [first, count] = [faces.get("first", face), faces.get("count", face)];
    const [base, shared] = [values.position.length / 3, Object.entries(attributes(face))];
    for (let corner = 0; corner < count; corner++) {
      values.position.push(...corners.point("", first + corner));
      for (const [name, own] of shared) {
        values[name] ??= [];
        values[name].push(...own);
      }
      if (corner >= 2) indices.push(base, base + corner - 1, base + corner);
    }
  }
  const geometry = new BufferGeometry().setIndex(indices);
  const count = values.position.length / 3;
  for (const [name, own] of Object.entries(values)) {
    geometry.setAttribute(name, new Float32BufferAttribute(own, count ? own.length / count : 3));
  }
  geometry.computeVertexNormals();
  return geometry;
}
