// Dragging, pinching and the wheel, on the picture.

import { Vector2 } from "three";
import type { Actions } from "../actions";

const TURN = 0.3; // degrees a pixel
const WHEEL = 0.001; // of the zoom's logarithm, a pixel

export function connectGestures(actions: Actions, surface: HTMLElement): void {
  const pointers = new Map<number, Vector2>();
  surface.onpointerdown = ({ pointerId, clientX, clientY }) => {
    surface.setPointerCapture(pointerId);
    pointers.set(pointerId, new Vector2(clientX, clientY));
  };
  surface.onpointerup = surface.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  surface.onpointermove = ({ pointerId, clientX, clientY }) => {
    const [before, now] = [pointers.get(pointerId), new Vector2(clientX, clientY)];
    if (!before) return;
    const other = [...pointers.values()].find((own) => own !== before);
    if (other) actions.zoom((1 + before.distanceTo(other)) / (1 + now.distanceTo(other)));
    else actions.turn(TURN * (now.x - before.x), TURN * (now.y - before.y));
    pointers.set(pointerId, now);
  };
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    actions.zoom(Math.exp(WHEEL * event.deltaY));
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}
