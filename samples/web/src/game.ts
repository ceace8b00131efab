import { MathUtils, Mesh } from "three";
import type { PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import { LevelHelper } from "warren/helper";
import type { Controls } from "./controls.js";
import { StoreyMap } from "./map.js";
import type { Opened } from "./opening.js";
import { Orbit } from "./orbit.js";
import { counts, page, setText } from "./page.js";
import { Player } from "./player.js";
import type { World } from "./world.js";

/** In degrees from top to bottom. An upright phone gets more, or it would see only a slit. */
const FIELD_OF_VIEW = { least: 65, most: 90 };

/**
 * A renderer's counts take in the shadow maps that it has drawn first. This mesh has nothing to draw,
 * and comes first in the main pass, where it sets them back to 0.
 */
const countReset = new Mesh();
countReset.renderOrder = -Infinity;
countReset.frustumCulled = false;
countReset.onAfterRender = (renderer) => {
  renderer.info.reset();
};

/** A visit to one world, on foot or from the air. */
export class Game {
  readonly world: World;
  readonly player: Player;
  readonly orbit: Orbit;
  readonly helper: LevelHelper;
  readonly renderer: WebGLRenderer;
  readonly #controls: Controls;
  readonly #map: StoreyMap;

  constructor({ world, seeds, report }: Opened, renderer: WebGLRenderer, controls: Controls) {
    this.world = world;
    this.player = new Player(world, seeds);
    this.orbit = new Orbit(world.level, this.player.centre);
    // The whole sky is not a hole that anyone would mend.
    this.helper = new LevelHelper(world.level, report?.open_sky ? undefined : report);
    this.renderer = renderer;
    this.#controls = controls;
    this.#map = new StoreyMap(world.meshes, world.level.info.bounds);
    world.scene.add(this.helper, countReset);
  }

  get camera(): PerspectiveCamera {
    return page.walking.checked ? this.player.camera : this.orbit.camera;
  }

  /** Orbits something that is so many metres across. */
  inspect(middle: Vector3, across: number): void {
    page.orbiting.checked = true;
    this.orbit.frame(middle, across);
  }

  /** Goes from the orbit to the floor under the pointer. */
  land(event: MouseEvent): void {
    const point = page.orbiting.checked && this.orbit.pick(event);
    if (point && this.player.startAt(point)) page.walking.checked = true;
  }

  advance(seconds: number): void {
    const { world, player } = this;
    const controls = this.#controls;
    if (controls.takePress("KeyC")) page.culling.click();
    if (controls.takePress("KeyR")) player.respawn();
    if (controls.takePress("KeyO")) (page.walking.checked ? page.orbiting : page.walking).click();
    if (page.walking.checked) {
      player.look(controls, seconds);
      player.walk(controls, seconds);
    } else if (document.pointerLockElement) {
      document.exitPointerLock();
    }
    this.#workDoors();
    world.animate(seconds);
    for (const part of world.movingParts) if (part.hasMoved) player.follow(part);
    controls.endFrame();
  }

  draw(): void {
    const { camera, renderer, world } = this;
    const { least, most } = FIELD_OF_VIEW;
    camera.aspect = page.view.width / page.view.height;
    this.player.camera.fov = MathUtils.clamp(least / camera.aspect, least, most);
    this.orbit.update(page.orbiting.checked);
    camera.updateProjectionMatrix();
    for (const key of ["holes", "portals", "cells"] as const) {
      const lines = this.helper[key];
      lines.visible = page[key].checked && lines.geometry.attributes.position.count > 0;
    }

    world.culler.enabled = page.culling.checked;
    world.prepareFor(camera);
    renderer.render(world.scene, camera);

    page.underwater.hidden = !world.volumeAt(camera.position, "liquid");
    const idle = page.culling.checked && world.culler.status.idle;
    setText(page.idle, idle ? `Nothing is culled, as ${idle}.` : "");
    setText(page.place, world.volumeAt(camera.position, "room")?.name ?? "");
    setText(page.draws, counts.format(renderer.info.render.calls));
    setText(page.triangles, counts.format(renderer.info.render.triangles));
    if (page.culled.open) this.#map.paint(camera, this.player.camera.position);
  }

  dispose(): void {
    this.orbit.dispose();
    this.helper.dispose();
    this.world.dispose();
  }

  #workDoors(): void {
    const doors = page.walking.checked ? this.world.doorsNear(this.player.camera.position) : [];
    page.prompt.hidden = doors.length === 0;
    if (doors.length === 0) return;
    const [{ wantsOpen, part }] = doors;
    if (this.#controls.takePress("KeyE")) for (const door of doors) door.wantsOpen = !wantsOpen;
    const key = matchMedia("(pointer: coarse)").matches ? "A tap here" : "E";
    setText(page.prompt, `${key} ${doors[0].wantsOpen ? "shuts" : "opens"} ${part.name}`);
  }
}
