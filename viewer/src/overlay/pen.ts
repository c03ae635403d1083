// Draws flat symbols and lines at places in the arena. They show through walls.

import type { PerspectiveCamera, Vector3 } from "three";

type Point = [number, number];
const OUTLINE = "#0b0e16";

export class Pen {
  private readonly context: CanvasRenderingContext2D;
  private size: Point = [0, 0];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: PerspectiveCamera,
  ) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  resize(width: number, height: number): void {
    this.size = [width, height];
    [this.canvas.width, this.canvas.height] = this.size.map((side) => side * devicePixelRatio);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.context.font = "bold 12px system-ui, sans-serif";
  }

  clear(): void {
    this.context.clearRect(0, 0, ...this.size);
  }

  get middle(): Point {
    return [this.size[0] / 2, this.size[1] / 2];
  }

  /** Nothing, for a place behind the camera. */
  at(place: Vector3): Point | undefined {
    return this.depth(place) > 0 ? this.projected(place) : undefined;
  }

  path(places: Vector3[], ink: string, width: number, dashes: number[] = []): void {
    this.context.beginPath();
    for (let index = 1; index < places.length; index++) {
      const ends = [places[index - 1], places[index]];
      const [near, far] = ends.map((end) => this.depth(end));
      if (near <= 0 && far <= 0) continue;
      const crossing = ends[0].clone().lerp(ends[1], near / (near - far));
      this.context.moveTo(...this.projected(near > 0 ? ends[0] : crossing));
      this.context.lineTo(...this.projected(far > 0 ? ends[1] : crossing));
    }
    this.stroke(ink, width, dashes);
  }

  arc([x, y]: Point, radius: number, ink: string, dashes: number[] = [], from = 0, to = 2): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, from * Math.PI, to * Math.PI);
    this.stroke(ink, 2, dashes);
  }

  cross([x, y]: Point, size: number, ink: string): void {
    this.context.beginPath();
    this.context.moveTo(x - size, y);
    this.context.lineTo(x + size, y);
    this.context.moveTo(x, y - size);
    this.context.lineTo(x, y + size);
    this.stroke(ink, 1.5, []);
  }

  badge([x, y]: Point, words: string, fill: string, square: boolean): void {
    this.context.beginPath();
    this.context.roundRect(x - 9, y - 9, 18, 18, square ? 2 : 9);
    this.stroke(fill, 0.5, []);
    this.context.fillStyle = fill;
    this.context.fill();
    this.context.fillStyle = "#000";
    this.context.fillText(words, x, y + 1);
  }

  text([x, y]: Point, words: string, ink: string): void {
    this.context.setLineDash([]);
    Object.assign(this.context, { strokeStyle: OUTLINE, lineWidth: 3.5, fillStyle: ink });
    this.context.strokeText(words, x, y);
    this.context.fillText(words, x, y);
  }

  private stroke(ink: string, width: number, dashes: number[]): void {
    this.context.setLineDash(dashes);
    Object.assign(this.context, { strokeStyle: `${OUTLINE}90`, lineWidth: width + 2 });
    this.context.stroke();
    Object.assign(this.context, { strokeStyle: ink, lineWidth: width });
    this.context.stroke();
  }

  private depth(place: Vector3): number {
    return -place.clone().applyMatrix4(this.camera.matrixWorldInverse).z - 10 * this.camera.near;
  }

  private projected(place: Vector3): Point {
    const { x, y } = place.clone().project(this.camera);
    return [((1 + x) / 2) * this.size[0], ((1 - y) / 2) * this.size[1]];
  }
}
