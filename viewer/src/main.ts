// Starts the viewer, and draws a frame whenever the view has changed.

import { Actions } from "./actions";
import { unpack } from "./data/archive";
import { type Heading, Match } from "./data/match";
import { drawBeliefs } from "./overlay/beliefs";
import { Pen } from "./overlay/pen";
import { drawPlayers, drawTrails } from "./overlay/truth";
import { Stage } from "./scene/stage";
import { connectButtons, showButtons } from "./ui/buttons";
import { byId, element } from "./ui/dom";
import { connectGestures } from "./ui/gestures";
import { connectKeys } from "./ui/keys";
import { showMind } from "./ui/mind";
import { showNews } from "./ui/news";
import { showScores } from "./ui/scoreboard";
import { Timeline } from "./ui/timeline";
import { fragmentOf, readFragment } from "./view";

const LONGEST_FRAME = 0.25; // s; a hidden tab must not come back far ahead
const ADDRESS_MS = 500; // between changes of the address, which browsers ration
const NO_WEBGL = "This browser has no WebGL 2, or has it turned off, so the match cannot be drawn.";

class Viewer {
  private readonly actions: Actions;
  private readonly pen: Pen;
  private readonly timeline: Timeline;
  private readonly fly: (seconds: number) => void;
  private lastFrame?: number;

  constructor(
    private readonly match: Match,
    private readonly stage: Stage,
  ) {
    this.actions = new Actions(match, readFragment(location.hash, match), stage.camera);
    this.pen = new Pen(byId("overlay"), stage.camera);
    this.timeline = new Timeline(match, (tick) => this.actions.seek(tick));
    this.fly = connectKeys(this.actions);
    connectButtons(this.actions);
    connectGestures(this.actions, byId("overlay"));
    this.resize();
    new ResizeObserver(() => this.resize()).observe(byId("stage"));
    if (location.protocol !== "about:") this.connectAddress(); // a notebook's frame has none
    requestAnimationFrame((time) => this.frame(time));
  }

  /** What is on the screen, for tests and the console. */
  inspect(): object {
    const { stage, actions } = this;
    const drawn = { torsos: stage.things.torsos(), eye: stage.camera.position.toArray() };
    return { ...actions.view, ...drawn, drawCalls: stage.drawCalls, stale: actions.changed };
  }

  private connectAddress(): void {
    const { actions, match } = this;
    window.onhashchange = ({ newURL }) => actions.set(readFragment(new URL(newURL).hash, match));
    let written = "";
    setInterval(() => {
      const fragment = fragmentOf(actions.view, match);
      if (fragment !== written) history.replaceState(null, "", fragment);
      written = fragment;
    }, ADDRESS_MS);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = byId("stage");
    this.stage.resize(clientWidth, clientHeight);
    this.pen.resize(clientWidth, clientHeight);
    this.draw();
  }

  private frame(time: number): void {
    const seconds = Math.min((time - (this.lastFrame ?? time)) / 1000, LONGEST_FRAME);
    this.lastFrame = time;
    this.actions.advance(seconds);
    this.fly(seconds);
    if (this.actions.changed) this.draw();
    requestAnimationFrame((next) => this.frame(next));
  }

  private draw(): void {
    const { match, pen } = this;
    const view = this.actions.view;
    this.actions.changed = false;
    this.stage.draw(view);
    pen.clear();
    if (view.trails) drawTrails(pen, match, view);
    if (view.beliefs) drawBeliefs(pen, match, view);
    drawPlayers(pen, match, view);
    this.timeline.show(view);
    showButtons(view);
    showNews(match, view.tick);
    showScores(match, view);
    showMind(match, view);
  }
}

async function start(): Promise<void> {
  const heading: Heading = JSON.parse(byId("heading").textContent ?? "");
  const canvas = byId<HTMLCanvasElement>("picture");
  const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
  byId("arena").textContent = heading.arena;
  if (heading.cutOff)
    byId("arena").after(element("p", "", "This replay was cut off before the match ended."));
  if (!context) {
    byId("notice").textContent = NO_WEBGL;
    return;
  }
  const match = new Match(heading, await unpack(byId("archive").textContent ?? "", heading.tables));
  const viewer = new Viewer(match, new Stage(match, canvas, context));
  Object.assign(window, { inspectViewer: () => viewer.inspect() });
  byId("notice").hidden = true;
}

start().catch((error) => {
  byId("notice").textContent =
    `The match cannot be shown, as the file is damaged or the browser is too old: ${error}`;
  throw error;
});
