// The page's buttons, lists and slider.

import type { Actions } from "../actions";
import type { View } from "../view";
import { byId } from "./dom";

const list = (id: string) => byId<HTMLSelectElement>(id);
const box = (name: string) => document.querySelector(`input[value=${name}]`) as HTMLInputElement;

export function connectButtons(actions: Actions): void {
  list("player").append(
    ...actions.match.heading.names.map(
      (name, seat) => new Option(`${seat + 1}: ${name}`, `${seat}`),
    ),
  );
  const onChoice = (id: string, act: (value: string) => void) => {
    list(id).oninput = () => act(list(id).value);
  };
  onChoice("player", (value) => actions.set({ seat: Number(value) }));
  onChoice("camera", (value) => actions.chooseCamera(value as View["camera"]));
  onChoice("speed", (value) => actions.set({ speed: Number(value) }));
  onChoice("heat", (value) => actions.set({ heat: value as View["heat"] }));
  onChoice("scrub", (value) => actions.seek(Number(value)));
  box("beliefs").oninput = () => actions.set({ beliefs: box("beliefs").checked });
  box("trails").oninput = () => actions.set({ trails: box("trails").checked });
  byId("play").onclick = () => actions.playOrPause();
  byId("back").onclick = () => actions.step(-1);
  byId("forward").onclick = () => actions.step(1);
  byId("ask").onclick = () => byId<HTMLDialogElement>("help").showModal();
  byId("close").onclick = () => byId<HTMLDialogElement>("help").close();
}

export function showButtons(view: View): void {
  const values = { player: view.seat, camera: view.camera, speed: view.speed, heat: view.heat };
  for (const [id, value] of Object.entries(values)) {
    if (list(id).value !== `${value}`) list(id).value = `${value}`; // or an open list would close
  }
  [box("beliefs").checked, box("trails").checked] = [view.beliefs, view.trails];
  const label = view.playing ? "Pause" : "Play";
  if (byId("play").textContent !== label) byId("play").textContent = label;
}
