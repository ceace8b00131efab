import type { WebGLRenderer } from "three";
import type { Controls } from "./controls.js";
import { StoreyMap } from "./map.js";
import { page, setText } from "./page.js";
import { Player } from "./player.js";
import type { World } from "./world.js";

const counts = new Intl.NumberFormat("en");

/** A walk through one world. */
export class Game {
  readonly world: World;
  readonly player: Player;
  readonly renderer: WebGLRenderer;
  readonly #controls: Controls;
  readonly #map: StoreyMap;

  constructor(world: World, renderer: WebGLRenderer, controls: Controls) {
    this.world = world;
    this.player = new Player(world.level);
    this.renderer = renderer;
    this.#controls = controls;
    this.#map = new StoreyMap(world.meshes, world.level.info.bounds);
  }

  advance(seconds: number): void {
    const { world, player } = this;
    const controls = this.#controls;
    if (controls.takePress("KeyC")) page.culling.click();
    if (controls.takePress("KeyR")) player.respawn();
    player.look(controls, seconds);
    player.walk(controls, seconds, !!world.volumeAt(player.centre, "liquid"));

    const door = world.doorNear(player.camera.position);
    if (controls.takePress("KeyE") && door) door.wantsOpen = !door.wantsOpen;
    world.animate(seconds);
    for (const part of world.movingParts) if (part.hasMoved) player.follow(part);
    page.prompt.hidden = !door;
    if (door) setText(page.prompt, `E ${door.wantsOpen ? "shuts" : "opens"} ${door.part.name}`);
  }

  draw(): void {
    const { renderer, world } = this;
    const { camera } = this.player;
    camera.aspect = page.view.width / page.view.height;
    camera.updateProjectionMatrix();

    world.culler.enabled = page.culling.checked;
    world.cull(camera);
    renderer.render(world.scene, camera);

    page.underwater.hidden = !world.volumeAt(camera.position, "liquid");
    setText(page.place, world.volumeAt(camera.position, "room")?.name ?? "");
    setText(page.draws, counts.format(renderer.info.render.calls));
    setText(page.triangles, counts.format(renderer.info.render.triangles));
    this.#map.paint(camera);
  }
}
