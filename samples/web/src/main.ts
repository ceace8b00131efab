import { ACESFilmicToneMapping, PMREMGenerator, Timer, WebGLRenderer } from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { Controls } from "./controls.js";
import { acceptFiles, downloadSample } from "./files.js";
import type { LevelFiles } from "./files.js";
import { Game } from "./game.js";
import { messageOf, page, say, showProgress } from "./page.js";
import { World } from "./world.js";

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

  const enter = async (files: LevelFiles) => {
    showProgress(`Preparing ${files.glb.name}`);
    const world = await World.open(files);
    world.scene.environment = surroundings.texture;
    const next = new Game(world, renderer, controls);
    await renderer.compileAsync(world.scene, next.player.camera);
    globalThis.game?.world.dispose();
    globalThis.game = next;
    page.status.hidden = true;
  };
  const complain = (error: unknown) => {
    say(messageOf(error));
  };
  // One at a time, so that the last to be given is the one that stays.
  let loading = downloadSample().then(enter).catch(complain);
  acceptFiles((files) => {
    loading = loading.then(() => enter(files)).catch(complain);
  });
  page.view.addEventListener("click", () => {
    if (globalThis.game && page.progress.hidden) page.status.hidden = true;
  });

  const timer = new Timer();
  renderer.setAnimationLoop(() => {
    globalThis.game?.advance(Math.min(timer.update().getDelta(), LONGEST_STEP));
    globalThis.game?.draw();
  });
}

const context = page.view.getContext("webgl2", { alpha: false });
if (context) run(createRenderer(context));
else say("This page needs WebGL2, which this browser lacks or has turned off.");
