// All that the buttons, keys and gestures can do to the view.

import { MathUtils, Vector3 } from "three";
import type { Match } from "./data/match";
import { type Camera, held } from "./scene/camera";
import { anglesOf, direction } from "./scene/space";
import { SPEEDS, type View, ZOOMS } from "./view";

const FLIGHT_PER_ZOOM = 900; // u, for a zoom by a factor of e

export class Actions {
  changed = true;

  constructor(
    readonly match: Match,
    readonly view: View,
    private readonly camera: Camera,
  ) {}

  set(changes: Partial<View>): void {
    Object.assign(this.view, changes);
    this.changed = true;
  }

  seek(tick: number): void {
    this.set({ tick: MathUtils.clamp(tick, 0, this.match.last) });
  }

  advance(seconds: number): void {
    if (!this.view.playing) return;
    this.seek(this.view.tick + seconds * this.view.speed * this.match.ticksPerSecond);
    this.view.playing = this.view.tick < this.match.last;
  }

  playOrPause(): void {
    const { playing, tick } = this.view;
    this.set({ playing: !playing, tick: tick === this.match.last ? 0 : Math.floor(tick) });
  }

  step(ticks: number): void {
    this.set({ playing: false });
    this.seek(Math.floor(this.view.tick) + ticks);
  }

  changeSpeed(by: number): void {
    this.set({ speed: SPEEDS[SPEEDS.indexOf(this.view.speed) + by] ?? this.view.speed });
  }

  /** Free flight begins from where the last camera was. */
  chooseCamera(camera: View["camera"]): void {
    const [pitch, yaw] =
      camera === "free" ? anglesOf(this.camera.getWorldDirection(new Vector3())) : [0, 0];
    const near =
      this.view.camera === "above"
        ? this.match.player(this.view.seat, this.view.tick).eye
        : this.camera.position;
    this.set({
      camera,
      yaw,
      pitch: this.view.camera === "above" ? 0 : pitch,
      zoom: 1,
      place: near.clone(),
    });
  }

  /** In degrees. */
  turn(right: number, down: number): void {
    if (this.view.camera !== "eyes")
      this.set({ yaw: this.view.yaw - right, pitch: held(this.view.pitch + down) });
  }

  /** A factor above 1 draws back. */
  zoom(factor: number): void {
    if (this.view.camera === "free") this.fly(-FLIGHT_PER_ZOOM * Math.log(factor), 0, 0);
    else this.set({ zoom: MathUtils.clamp(this.view.zoom * factor, ...ZOOMS) });
  }

  /** In u. */
  fly(ahead: number, right: number, up: number): void {
    if (this.view.camera !== "free") this.chooseCamera("free");
    const { place, pitch, yaw } = this.view;
    place
      .addScaledVector(direction(pitch, yaw), ahead)
      .addScaledVector(direction(0, yaw - 90), right);
    this.set({ place: place.setZ(place.z + up) });
  }
}
