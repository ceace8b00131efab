import { MathUtils, Object3D, PerspectiveCamera, Vector3 } from "three";
import { Mover } from "warren";
import type { Level } from "warren";
import { Walker } from "warren/walker";
import type { Controls } from "./controls.js";
import type { MovingPart } from "./moving-parts.js";
import { findSpawn } from "./spawn.js";
import type { Spawn } from "./spawn.js";

// In metres, radians and seconds.
const EYE_ABOVE_CENTRE = 0.75;
const RESTING_PITCH = -0.03;
const WALK_SPEED = 3.5;
const SWIM_SPEED = 2.5;
const TURN_SPEED = 2;
const GRAVITY = 14;
/** How fast the eye catches up with a body that has taken a step. */
const EYE_EASING = 18;

export class Player {
  readonly camera = new PerspectiveCamera(65, 1, 0.05, 2000);
  /** Of the body. */
  readonly centre = new Vector3();
  readonly #level: Level;
  readonly #walker: Walker;
  readonly #spawn: Spawn;
  readonly #velocity = new Vector3();

  constructor(level: Level) {
    this.#level = level;
    const mover = new Mover(level);
    this.#spawn = findSpawn(level, mover);
    this.#walker = new Walker(mover, this.#spawn.centre);
    this.respawn();
  }

  respawn(): void {
    this.centre.copy(this.#spawn.centre);
    this.camera.position.copy(this.centre).y += EYE_ABOVE_CENTRE;
    this.camera.rotation.set(RESTING_PITCH, this.#spawn.yaw, 0, "YXZ");
    this.#walker.teleport(this.centre);
  }

  look(controls: Controls, seconds: number): void {
    const { right, down } = controls.takeTurn();
    const { rotation } = this.camera;
    rotation.y -= right + controls.axis("ArrowLeft", "ArrowRight") * TURN_SPEED * seconds;
    rotation.x = MathUtils.clamp(rotation.x - down, -1.5, 1.5);
  }

  /** Rides, or is pushed by, a part that has just moved. */
  follow({ part, before, placement }: MovingPart): void {
    const walker = this.#walker;
    walker.follow(part, before.elements, placement.elements);
    this.camera.position.add(walker.shown).sub(this.centre);
    this.centre.copy(walker.shown);
  }

  walk(controls: Controls, seconds: number, isInWater: boolean): void {
    const walker = this.#walker;
    const jumps = controls.holds("Space");
    walker.gravity = isInWater ? 0 : GRAVITY;
    if (isInWater) walker.rise = MathUtils.damp(walker.rise, jumps ? SWIM_SPEED : -0.5, 6, seconds);

    const pace = isInWater ? 0.5 : controls.holds("ShiftLeft") ? 2 : 1;
    const back = controls.axis("KeyW", "KeyS") + controls.axis("ArrowUp", "ArrowDown");
    this.#velocity
      .set(controls.axis("KeyA", "KeyD"), 0, back)
      .setLength(WALK_SPEED * pace)
      .applyAxisAngle(Object3D.DEFAULT_UP, this.camera.rotation.y);
    walker.advance(seconds, this.#velocity, jumps);
    this.centre.copy(walker.shown);

    const { x, y, z } = this.centre;
    const { position } = this.camera;
    position.set(x, MathUtils.damp(position.y, y + EYE_ABOVE_CENTRE, EYE_EASING, seconds), z);
    // A jump must not leave the eye behind, outside the body.
    position.y = MathUtils.clamp(position.y, y, y + EYE_ABOVE_CENTRE + 0.05);
    if (y < this.#level.info.bounds.min.y - 10) this.respawn();
  }
}
