import type { Vec3 } from "./geometry.js";
import type { Shape } from "./shape.js";
import type { Address } from "./wasm/exports.js";
import { allocate, heap, wasm } from "./wasm/module.js";
import * as put from "./wasm/put.js";

/** One of the game's own obstacles, such as another character or a crate. */
export interface Body {
  readonly shape: Shape;
  /** Where the shape's centre is. */
  readonly position: Vec3;
}

const SHAPE_WORDS = 5;
const BODY_WORDS = SHAPE_WORDS + 3;
const room = { address: 0, capacity: 0 };

/** @internal As an array of WarrenBody, which is good until this is called again. */
export function putBodies(bodies: readonly Body[]): Address {
  if (bodies.length > room.capacity) {
    const larger = allocate(4 * BODY_WORDS * 2 * bodies.length);
    wasm.free(room.address);
    room.address = larger;
    room.capacity = 2 * bodies.length;
  }
  for (let index = 0; index < bodies.length; index++) {
    const word = (room.address >> 2) + BODY_WORDS * index;
    const shape = bodies[index].shape.put() >> 2;
    heap.ints.copyWithin(word, shape, shape + SHAPE_WORDS);
    put.setVec3(word + SHAPE_WORDS, bodies[index].position);
  }
  return room.address;
}
