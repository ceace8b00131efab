import type { Matrix, Vec3 } from "./geometry.js";
import { Move, Vector } from "./index.js";
import type { Ground, Mover } from "./mover.js";
import type { Part } from "./part.js";

/** In seconds. After a stall, the character does not leap ahead. */
const LONGEST_FRAME = 0.25;

function copy(to: Vector, { x, y, z }: Vec3): void {
  to.x = x;
  to.y = y;
  to.z = z;
}

/** A character that walks, falls and jumps in fixed steps, and so alike at any frame rate. */
export class Walker {
  /** In metres a second squared, downwards. */
  gravity = 14;
  /** In metres a second. */
  jumpSpeed = 5;
  /** Its upward speed, in metres a second. Set it to launch the character, or to swim. */
  rise = 0;
  readonly mover: Mover;
  /** The length of a step, in seconds. */
  readonly step: number;
  /** Its centre after the latest step. */
  readonly position = new Vector();
  /** Where to draw its centre: between the last two steps, so that it moves smoothly. */
  readonly shown = new Vector();
  readonly #previous = new Vector();
  readonly #motion = new Vector();
  readonly #move = new Move();
  readonly #ride = new Move();
  #unspent = 0;
  #wantsJump = false;

  constructor(mover: Mover, centre: Vec3, step = 1 / 60) {
    if (!(step >= 0.001)) throw new RangeError("a walker's step must be at least 0.001 seconds");
    this.mover = mover;
    this.step = step;
    this.teleport(centre);
  }

  /** What it stands on, or null in the air. */
  get ground(): Ground | null {
    return this.#move.ground;
  }

  /** Puts it somewhere at rest. */
  teleport(centre: Vec3): void {
    if (!Number.isFinite(centre.x + centre.y + centre.z))
      throw new TypeError("a walker's centre must be {x, y, z}, with finite numbers");
    for (const point of [this.position, this.#previous, this.shown]) copy(point, centre);
    this.rise = 0;
    this.#move.ground = null;
  }

  /** Call it once a frame. `velocity` is in metres a second. It jumps only from the ground. */
  advance(seconds: number, velocity: Pick<Vec3, "x" | "z">, jumps = false): void {
    if (!Number.isFinite(velocity.x + velocity.z))
      throw new TypeError("a walker's velocity must be {x, z}, with finite numbers");
    // A press must last until the next step, which a short frame does not reach.
    this.#wantsJump ||= jumps;
    if (seconds > 0) this.#unspent += Math.min(seconds, LONGEST_FRAME);
    for (; this.#unspent >= this.step; this.#unspent -= this.step) this.#takeStep(velocity);

    const { position, shown } = this;
    const previous = this.#previous;
    const share = this.#unspent / this.step;
    shown.x = previous.x + share * (position.x - previous.x);
    shown.y = previous.y + share * (position.y - previous.y);
    shown.z = previous.z + share * (position.z - previous.z);
  }

  /** Rides, or is pushed by, a part that has just moved between two placements. */
  follow(part: Part, from: Matrix, to: Matrix): void {
    const { position } = this.mover.carryByPart(this.position, part, from, to, this.#ride);
    this.#shift(this.#previous, position);
    this.#shift(this.shown, position);
    copy(this.position, position);
  }

  #shift(point: Vector, goal: Vec3): void {
    point.x += goal.x - this.position.x;
    point.y += goal.y - this.position.y;
    point.z += goal.z - this.position.z;
  }

  #takeStep(velocity: Pick<Vec3, "x" | "z">): void {
    const { step } = this;
    if (this.#wantsJump && this.ground) this.rise = this.jumpSpeed;
    else this.rise -= this.gravity * step;
    this.#wantsJump = false;

    const motion = this.#motion;
    motion.x = velocity.x * step;
    motion.y = this.rise * step;
    motion.z = velocity.z * step;
    const move = this.mover.move(this.position, motion, this.#move);
    copy(this.#previous, this.position);
    copy(this.position, move.position);
    if (move.ground || move.hitCeiling) this.rise = 0;
  }
}
