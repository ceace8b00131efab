import { MathUtils, Object3D, PerspectiveCamera, Vector3 } from "three";
import { Mover } from "warren";
import type { Vec3 } from "warren";
import { Walker } from "warren/walker";
import type { Controls } from "./controls.js";
import type { MovingPart } from "./moving-parts.js";
import { SpawnFinder } from "./spawn.js";
import type { Spawn } from "./spawn.js";
import type { World } from "./world.js";

// In metres, radians and seconds.
const EYE_ABOVE_CENTRE = 0.75;
const RESTING_PITCH = -0.03;
const WALK_SPEED = 3.5;
const SWIM_SPEED = 2.5;
const TURN_SPEED = 2;
const GRAVITY = 14;
/** How fast the eye catches up with a body that has taken a step. */
const EYE_EASING = 18;
/** A swimmer climbs onto a rim that is this far ahead, and leaps this much higher than it is. */
const RIM = { reach: 0.6, clearance: 0.2 };

export class Player {
  readonly camera = new PerspectiveCamera(65, 1, 0.05, 2000);
  /** Of the body. */
  readonly centre = new Vector3();
  readonly #world: World;
  readonly #walker: Walker;
  readonly #finder: SpawnFinder;
  readonly #velocity = new Vector3();
  #spawn?: Spawn;
  #isClimbingOut = false;

  /** It starts at the first of the seeds that has a floor under it. */
  constructor(world: World, seeds: readonly Vec3[]) {
    const mover = new Mover(world.level);
    this.#world = world;
    this.#walker = new Walker(mover, this.centre);
    this.#finder = new SpawnFinder(world.level, mover);
    this.#spawn = this.#finder.find(seeds);
    this.respawn();
  }

  /** It is false in a level that has no room for a person. */
  get hasFloor(): boolean {
    return this.#spawn !== undefined;
  }

  respawn(): void {
    if (!this.#spawn) return;
    this.centre.copy(this.#spawn.centre);
    this.camera.position.copy(this.centre).y += EYE_ABOVE_CENTRE;
    this.camera.rotation.set(RESTING_PITCH, this.#spawn.yaw, 0, "YXZ");
    this.#walker.teleport(this.centre);
  }

  /** Starts anew on the floor under a point. Returns false if it cannot stand there. */
  startAt(point: Vec3): boolean {
    const spawn = this.#finder.under(point);
    if (!spawn) return false;
    this.#spawn = spawn;
    this.respawn();
    return true;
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

  walk(controls: Controls, seconds: number): void {
    const walker = this.#walker;
    const jumps = controls.takePress("Space") || controls.holds("Space");
    this.#isClimbingOut &&= walker.rise > 0;
    const swims = !this.#isClimbingOut && !!this.#world.volumeAt(this.centre, "liquid");

    const pace = swims ? 0.5 : controls.holds("ShiftLeft") ? 2 : 1;
    const back = controls.axis("KeyW", "KeyS") + controls.axis("ArrowUp", "ArrowDown");
    this.#velocity
      .set(controls.axis("KeyA", "KeyD") + controls.stick.x, 0, back + controls.stick.y)
      .clampLength(0, 1)
      .multiplyScalar(WALK_SPEED * pace)
      .applyAxisAngle(Object3D.DEFAULT_UP, this.camera.rotation.y);
    walker.gravity = swims ? 0 : GRAVITY;
    if (swims) this.#swim(jumps, seconds);
    walker.advance(seconds, this.#velocity, jumps && !this.#isClimbingOut);
    this.centre.copy(walker.shown);

    const { x, y, z } = this.centre;
    const { position } = this.camera;
    position.set(x, MathUtils.damp(position.y, y + EYE_ABOVE_CENTRE, EYE_EASING, seconds), z);
    // A jump must not leave the eye behind, outside the body.
    position.y = MathUtils.clamp(position.y, y, y + EYE_ABOVE_CENTRE + 0.05);
    if (y < this.#world.level.info.bounds.min.y - 10) this.respawn();
  }

  #swim(rises: boolean, seconds: number): void {
    const walker = this.#walker;
    const height = rises ? this.#heightOfRim() : undefined;
    this.#isClimbingOut = height !== undefined;
    walker.rise =
      height === undefined
        ? MathUtils.damp(walker.rise, rises ? SWIM_SPEED : -0.5, 6, seconds)
        : Math.sqrt(2 * GRAVITY * (height + RIM.clearance));
  }

  /** How far above the feet a floor is, if the head is out of the water and the way leads onto one. */
  #heightOfRim(): number | undefined {
    const { level } = this.#world;
    const { radius, halfSegment, stepHeight } = this.#walker.mover.character;
    const feet = this.centre.y - radius - halfSegment;
    const head = this.centre.clone().setY(this.centre.y + radius + halfSegment);
    const over = this.#velocity.clone().setLength(RIM.reach).add(head);
    if (this.#world.volumeAt(head, "liquid") || level.isBlocked(head, over)) return undefined;
    const rim = level.castRay(over, over.clone().setY(feet + stepHeight));
    return rim ? rim.point.y - feet : undefined;
  }
}
