// Draws the 3D picture of a view.

import { ColorManagement, LinearSRGBColorSpace, Scene, WebGLRenderer } from "three";
import type { Match } from "../data/match";
import type { View } from "../view";
import { Arena } from "./arena";
import { Camera } from "./camera";
import { Effects } from "./effects";
import { HeatMap } from "./heat";
import { colorOf } from "./space";
import { Things } from "./things";

const BACKDROP = colorOf([11, 14, 22]);
const MAX_PIXEL_RATIO = 2;
const IN_THE_HEAD = 24; // u from the chosen player's eye, within which its body would fill the picture

ColorManagement.enabled = false; // colours are used as the other views use them

export class Stage {
  readonly camera: Camera;
  readonly things: Things;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly arena: Arena;
  private readonly effects: Effects;
  private readonly heat: HeatMap;

  constructor(
    private readonly match: Match,
    canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.arena = new Arena(match);
    this.camera = new Camera(match, this.arena);
    this.things = new Things(match);
    this.effects = new Effects(match, this.arena);
    this.heat = new HeatMap(match);
    this.scene.add(this.arena, this.things, this.effects, this.heat);
  }

  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  resize(width: number, height: number): void {
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.camera.aspect = width / Math.max(height, 1);
  }

  draw(view: View): void {
    this.camera.follow(view);
    const gap = this.match.player(view.seat, view.tick).eye.distanceTo(this.camera.position);
    const eyes = gap < IN_THE_HEAD ? view.seat : -1;
    this.arena.show(view.tick, this.camera.cut);
    this.things.show(view.tick, eyes, this.camera.cut);
    this.effects.show(view.tick, eyes);
    this.heat.show(view, this.camera.cut);
    this.scene.background = view.camera === "above" ? BACKDROP : colorOf(this.match.heading.sky);
    this.renderer.render(this.scene, this.camera);
  }
}
