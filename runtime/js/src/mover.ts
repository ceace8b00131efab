import { putBodies } from "./body.js";
import type { Body } from "./body.js";
import type { Collider, Filter } from "./collider.js";
import { times } from "./contents.js";
import { NONE, Vector } from "./geometry.js";
import type { Matrix, Vec3 } from "./geometry.js";
import { readSurfacePoint, SurfacePoint } from "./hits.js";
import type { Part } from "./part.js";
import type { Address } from "./wasm/exports.js";
import { Handle } from "./wasm/handle.js";
import { allocate, heap, wasm } from "./wasm/module.js";
import * as put from "./wasm/put.js";
import { read } from "./wasm/reader.js";
import type { Reader } from "./wasm/reader.js";

/** An upright capsule. Lengths are metres, and positions are those of its centre. */
export interface Character {
  /** The default is 0.3. */
  readonly radius: number;
  /** Its segment reaches this far above and below the centre. The default is 0.6. */
  readonly halfSegment: number;
  /** The tallest ledge that it walks onto or down from. The default is 0.35. */
  readonly stepHeight: number;
  /** The steepest ground that it stands on, from 0 to under 90. The default is 45. */
  readonly slopeLimitDegrees: number;
  /** The distance that it keeps from surfaces. The default is 0.002. */
  readonly skin: number;
}

/** In the order of a WarrenCharacter. */
const CHARACTER_KEYS = [
  "radius",
  "halfSegment",
  "stepHeight",
  "slopeLimitDegrees",
  "skin",
] as const;

/** What a character stands on. Its normal is always within the slope limit. */
export class Ground extends SurfacePoint {
  /** An index into the mover's colliders. */
  collider = 0;
  /** How far the character could sink before it touches, in metres. */
  clearance = 0;
  /** If it is a body, its index among the mover's. Its other indices are then NONE. */
  body = NONE;
}

/** Where a character met a wall or a ceiling. */
export class Touch extends SurfacePoint {
  /** An index into the mover's colliders. */
  collider = 0;
  /** If it is a body, its index among the mover's. Its other indices are then NONE. */
  body = NONE;
}

export class Move {
  readonly position = new Vector();
  /** What it stands on. Null in the air, and while it rises. */
  ground: Ground | null = null;
  /** Something too steep to stand on changed its way. */
  hitWall = false;
  /** It could not rise as far as asked. */
  hitCeiling = false;
  /** It met more surfaces than one move handles, and stopped there. */
  cutShort = false;
  /** It overlaps something and fits nowhere near, so it stays put. */
  trapped = false;
  /** The last wall or ceiling that changed its way, or null. */
  touched: Touch | null = null;
  readonly #ground = new Ground();
  readonly #touch = new Touch();

  /** @internal */
  read(reader: Reader): this {
    reader.vec3(this.position);
    readGround(reader, this.#ground);
    this.ground = reader.flag(0) ? this.#ground : null;
    this.hitWall = reader.flag(1);
    this.hitCeiling = reader.flag(2);
    this.cutShort = reader.flag(3);
    this.trapped = reader.flag(4);
    this.touched = reader.flag(5) ? this.#touch : null;
    readSurfacePoint(reader.skip(2), this.#touch);
    this.#touch.collider = reader.int();
    this.#touch.body = reader.int();
    return this;
  }
}

function readGround(reader: Reader, into = new Ground()): Ground {
  readSurfacePoint(reader, into);
  into.collider = reader.int();
  into.clearance = heap.floats[reader.next()];
  into.body = reader.int();
  return into;
}

function putGround(ground: Ground): Address {
  const word = put.reserve(13);
  put.setVec3(word, ground.point);
  put.setVec3(word + 3, ground.normal);
  heap.ints[word + 6] = ground.triangle;
  heap.ints[word + 7] = ground.object;
  heap.ints[word + 8] = ground.material;
  heap.ints[word + 9] = ground.part;
  heap.ints[word + 10] = ground.collider;
  heap.floats[word + 11] = ground.clearance;
  heap.ints[word + 12] = ground.body;
  return word << 2;
}

function hasParts({ opened }: Collider): boolean {
  return opened.parts !== 0;
}

function withDefaults(given: Partial<Character>): Character {
  const usual = put.output();
  wasm.warrenDefaultCharacter(usual);
  const reader = read(usual);
  const defaults = times(CHARACTER_KEYS.length, () => heap.floats[reader.next()]);
  const entries = CHARACTER_KEYS.map((key, index) => [key, given[key] ?? defaults[index]]);
  return Object.fromEntries(entries) as Character;
}

function create(colliders: readonly Collider[], character: Character, filter?: Filter): Address {
  // A WarrenCollider of three words for each, and after those the WarrenDoors that they point to.
  const list = allocate(4 * (3 + 3) * colliders.length);
  for (const [index, { opened }] of colliders.entries()) {
    const collider = (list >> 2) + 3 * index;
    const doors = (list >> 2) + 3 * colliders.length + 3 * index;
    heap.ints[collider] = opened.handle.address;
    heap.ints[collider + 2] = doors << 2;
    opened.setDoors(doors, filter?.doors);
  }
  const word = put.reserve(CHARACTER_KEYS.length);
  for (const [index, key] of CHARACTER_KEYS.entries()) heap.floats[word + index] = character[key];
  const mover = wasm.warrenCreateMover(
    list,
    colliders.length,
    word << 2,
    colliders[0].putFilter(filter),
  );
  wasm.free(list);
  return mover;
}

/**
 * Moves a character through one or more colliders. It holds no state of the character's: the game
 * keeps the position and the velocity, and adds gravity.
 *
 * A call writes its answer into its last argument and returns that, or else makes a new one. With a
 * number that is not finite, the character stays where it is.
 */
export class Mover {
  readonly colliders: readonly Collider[];
  readonly character: Character;
  readonly #handle: Handle;
  readonly #doors: Filter["doors"];
  #bodies: readonly Body[] | null = null;
  #self = NONE;

  /** By default the character is a person 1.8 m tall. */
  constructor(
    colliders: Collider | readonly Collider[],
    character: Partial<Character> = {},
    filter?: Filter,
  ) {
    this.colliders = [colliders].flat();
    if (this.colliders.length === 0) throw new RangeError("a mover needs at least one collider");
    const levels = this.colliders.map(({ opened }) => opened.handle);
    for (const level of levels) level.check();
    this.character = withDefaults(character);
    this.#doors = filter?.doors;
    const address = create(this.colliders, this.character, filter);
    this.#handle = new Handle("mover", address, wasm.warrenDestroyMover, levels);
  }

  /** Frees its memory. Disposing any of its levels does too. */
  dispose(): void {
    this.#handle.dispose();
  }

  /**
   * From now on it also meets these bodies, apart from the one at index `self`. Each call reads the
   * array anew, so change that to move, add or remove one.
   */
  setBodies(bodies: readonly Body[], self = NONE): void {
    this.#bodies = bodies;
    this.#self = self;
  }

  /**
   * One whole move by this tick's displacement: it leaves any overlap, and then walks with steps, or
   * flies and slides. A character that starts free ends free.
   */
  move(position: Vec3, motion: Vec3, into = new Move()): Move {
    const mover = this.#prepare();
    const move = put.output();
    wasm.warrenMove(move, mover, put.vec3(position), put.vec3(motion));
    return into.read(read(move));
  }

  /**
   * What becomes of a character when one of the colliders moves between two placements: it is
   * carried, pushed aside or `trapped`. Call it before move(), as each collider moves.
   */
  carry(position: Vec3, collider: Collider, from: Matrix, to: Matrix, into = new Move()): Move {
    const index = this.colliders.indexOf(collider);
    if (index < 0) throw new RangeError("the collider that carries is not one of the mover's");
    const mover = this.#prepare();
    const move = put.output();
    wasm.warrenCarry(move, mover, put.vec3(position), index, put.matrix(from), put.matrix(to));
    return into.read(read(move));
  }

  /** As carry(), when a part of the mover's first collider that has any moves. */
  carryByPart(position: Vec3, part: Part, from: Matrix, to: Matrix, into = new Move()): Move {
    if (part.opened !== this.colliders.find(hasParts)?.opened)
      throw new RangeError("the part that carries is not of the mover's first collider with parts");
    const mover = this.#prepare();
    const move = put.output();
    const { index } = part;
    wasm.warrenCarryByPart(
      move,
      mover,
      put.vec3(position),
      index,
      put.matrix(from),
      put.matrix(to),
    );
    return into.read(read(move));
  }

  /** Moves as far as it can, and slides along what it meets. It takes no steps. */
  slide(position: Vec3, motion: Vec3, into = new Move()): Move {
    const mover = this.#prepare();
    const move = put.output();
    wasm.warrenSlide(move, mover, put.vec3(position), put.vec3(motion));
    return into.read(read(move));
  }

  /**
   * Walks by the horizontal `motion`, over any step. It gives null unless it starts on ground, and
   * ends on ground that is at most a step above `ground`.
   */
  stepUp(position: Vec3, motion: Vec3, ground: Ground, into = new Move()): Move | null {
    const mover = this.#prepare();
    const move = put.output();
    const found = wasm.warrenStepUp(
      mover,
      put.vec3(position),
      put.vec3(motion),
      putGround(ground),
      move,
    );
    return found ? into.read(read(move)) : null;
  }

  /** Comes down onto ground within the step height, if there is any. */
  stickToGround(position: Vec3, into = new Move()): Move | null {
    const mover = this.#prepare();
    const move = put.output();
    return wasm.warrenStickToGround(mover, put.vec3(position), move) ? into.read(read(move)) : null;
  }

  /** Ground within `reach` metres below: a slope within the limit, a step up to one, or a crease. */
  findGround(position: Vec3, reach: number, into?: Ground): Ground | null {
    const mover = this.#prepare();
    const ground = put.output();
    const found = wasm.warrenFindGround(mover, put.vec3(position), reach, ground);
    return found ? readGround(read(ground), into) : null;
  }

  /** A nearby position with no overlap, or the same one. Null where the character does not fit. */
  leaveOverlap(position: Vec3, into?: Vector): Vector | null {
    const mover = this.#prepare();
    const freed = put.output();
    return wasm.warrenLeaveOverlap(mover, put.vec3(position), freed)
      ? read(freed).vec3(into)
      : null;
  }

  /** Tells the runtime where colliders, parts and bodies now are, and returns the mover's address. */
  #prepare(): Address {
    const { address } = this.#handle;
    for (let index = 0; index < this.colliders.length; index++) {
      const collider = this.colliders[index];
      if (!collider.placement && !hasParts(collider)) continue;
      wasm.warrenSetCollider(address, index, collider.put(collider.opened.putDoors(this.#doors)));
    }
    const bodies = this.#bodies;
    if (bodies) wasm.warrenSetBodies(address, putBodies(bodies), bodies.length, this.#self);
    return address;
  }
}
