import { ACESFilmicToneMapping, PMREMGenerator, Timer, WebGLRenderer } from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { Controls } from "./controls.js";
import { acceptFiles } from "./drops.js";
import { Game } from "./game.js";
import { Intake } from "./intake.js";
import { openJob } from "./opening.js";
import type { Job } from "./opening.js";
import { hasRoomForPanels, page } from "./page.js";
import { showReport } from "./report.js";
import { hideStatus, say } from "./status.js";
import type { Task } from "./status.js";

declare global {
  /** For the console, and for tests. */
  var game: Game | undefined;
}

/** In seconds. After a stall, the game does not leap ahead. */
const LONGEST_STEP = 0.1;

function createRenderer(context: WebGL2RenderingContext): WebGLRenderer {
  const renderer = new WebGLRenderer({ canvas: page.view, context });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = ACESFilmicToneMapping;
  const fit = () => {
    renderer.setDrawingBufferSize(innerWidth, innerHeight, Math.min(devicePixelRatio, 1.5));
  };
  addEventListener("resize", fit);
  fit();
  return renderer;
}

function run(renderer: WebGLRenderer): void {
  const controls = new Controls();
  const surroundings = new PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, {
    size: 32,
  });

  let shown: Job | undefined;
  const enter = async (job: Job, task: Task) => {
    const opened = await openJob(job, renderer, task);
    const next = new Game(opened, renderer, controls);
    next.world.scene.environment = surroundings.texture;
    next.world.lighting.follow(next.player.camera.position);
    await renderer.compileAsync(next.world.scene, next.player.camera);
    if (task.signal.aborted) {
      next.dispose();
      return;
    }
    globalThis.game?.dispose();
    globalThis.game = next;
    shown = job;
    page.walking.disabled = !next.player.hasFloor;
    (next.player.hasFloor ? page.walking : page.orbiting).checked = true;
    showReport(opened, next);
    hideStatus();
  };

  const intake = new Intake(enter);
  intake.openSample();
  acceptFiles(intake.receive.bind(intake));
  page.placing.addEventListener("submit", (event) => {
    event.preventDefault();
    page.scale.blur();
    const placing = { scale: page.scale.valueAsNumber, up: page.zUp.checked ? "z" : "y" } as const;
    if (shown) intake.open({ ...shown, wrn: undefined, placing });
  });
  page.view.addEventListener("dblclick", (event) => globalThis.game?.land(event));
  page.culled.open = hasRoomForPanels(1);

  const timer = new Timer();
  renderer.setAnimationLoop(() => {
    const seconds = Math.min(timer.update().getDelta(), LONGEST_STEP);
    // A compile is quicker with the processor to itself.
    if (!page.status.hidden && !page.progress.hidden) return;
    globalThis.game?.advance(seconds);
    globalThis.game?.draw();
  });
}

const context = page.view.getContext("webgl2", { alpha: false });
if (context) run(createRenderer(context));
else say("This page needs WebGL2, which this browser lacks or has turned off.");
