// The keyboard. The page's help lists these.

import type { Actions } from "../actions";
import { CAMERAS, HEAT_MAPS } from "../view";
import { byId } from "./dom";

const SKIP = 5; // s
const FLIGHT = 700; // u/s
// By their place on the keyboard: ahead, right and up.
const FLYING: Record<string, [number, number, number]> = {
  KeyW: [1, 0, 0],
  KeyS: [-1, 0, 0],
  KeyD: [0, 1, 0],
  KeyA: [0, -1, 0],
  KeyE: [0, 0, 1],
  KeyQ: [0, 0, -1],
};

function after<Kind>(choices: readonly Kind[], present: Kind): Kind {
  return choices[(choices.indexOf(present) + 1) % choices.length];
}

function bindings(actions: Actions): Record<string, () => void> {
  const { view, match } = actions;
  return {
    " ": () => actions.playOrPause(),
    arrowleft: () => actions.seek(view.tick - SKIP * match.ticksPerSecond),
    arrowright: () => actions.seek(view.tick + SKIP * match.ticksPerSecond),
    ",": () => actions.step(-1),
    ".": () => actions.step(1),
    "-": () => actions.changeSpeed(-1),
    "+": () => actions.changeSpeed(1),
    "=": () => actions.changeSpeed(1),
    c: () => actions.chooseCamera(after(CAMERAS, view.camera)),
    b: () => actions.set({ beliefs: !view.beliefs }),
    t: () => actions.set({ trails: !view.trails }),
    h: () => actions.set({ heat: after(HEAT_MAPS, view.heat) }),
    "?": () => byId("ask").click(),
    ...Object.fromEntries(match.seats.map((seat) => [seat + 1, () => actions.set({ seat })])),
  };
}

/** Return what to call in each frame, with its seconds, to fly while keys are held. */
export function connectKeys(actions: Actions): (seconds: number) => void {
  const [down, bound] = [new Set<string>(), bindings(actions)];
  addEventListener("keydown", (event) => {
    const presses =
      event.key === " " &&
      (event.target as Element).matches("button, [type=checkbox], select:focus-visible");
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      presses ||
      byId<HTMLDialogElement>("help").open
    )
      return;
    const act = event.code in FLYING ? () => down.add(event.code) : bound[event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    act();
  });
  // After a click, Space should play or pause, and not press the same button again.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof HTMLElement && target.matches("button, input"))
      target.blur();
  });
  addEventListener("keyup", (event) => down.delete(event.code));
  addEventListener("blur", () => down.clear());
  return (seconds) => {
    for (const code of down) {
      const [ahead, right, up] = FLYING[code].map((share) => share * FLIGHT * seconds);
      actions.fly(ahead, right, up);
    }
  };
}
