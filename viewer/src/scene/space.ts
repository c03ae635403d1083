// The game's conventions: z is up, a model faces +x, and angles are in degrees.

import { Color, Euler, MathUtils, Matrix4, Vector3 } from "three";
import type { Colour } from "../data/match";

export function pose(origin: Vector3, pitch = 0, yaw = 0, roll = 0): Matrix4 {
  const [x, y, z] = [roll, pitch, yaw].map(MathUtils.degToRad);
  return new Matrix4().makeRotationFromEuler(new Euler(x, y, z, "ZYX")).setPosition(origin);
}

export function direction(pitch: number, yaw: number): Vector3 {
  return new Vector3(1, 0, 0).transformDirection(pose(new Vector3(), pitch, yaw));
}

export function anglesOf(way: Vector3): [number, number] {
  const pitch = -Math.atan2(way.z, Math.hypot(way.x, way.y));
  return [MathUtils.radToDeg(pitch), MathUtils.radToDeg(Math.atan2(way.y, way.x))];
}

export function raised(point: Vector3, height: number): Vector3 {
  return point.clone().setZ(point.z + height);
}

export function colorOf([red, green, blue]: Colour): Color {
  return new Color(red / 255, green / 255, blue / 255);
}
