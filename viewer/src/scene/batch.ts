// Copies of one shape, drawn in one call.

import { type BufferGeometry, Color, InstancedMesh, type Material, type Matrix4 } from "three";

export const WHITE = new Color(1, 1, 1);

export class Batch extends InstancedMesh {
  constructor(
    geometry: BufferGeometry,
    material: Material,
    private readonly room: number,
  ) {
    super(geometry, material, room);
    this.frustumCulled = false;
    this.setColorAt(0, WHITE);
    this.empty();
  }

  empty(): void {
    this.count = 0;
    this.visible = false;
  }

  put(pose: Matrix4, colour = WHITE): void {
    if (this.count === this.room) return;
    this.setMatrixAt(this.count, pose);
    this.setColorAt(this.count++, colour);
    this.visible = this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}
