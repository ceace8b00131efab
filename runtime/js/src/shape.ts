import { ZERO } from "./geometry.js";
import type { Vec3 } from "./geometry.js";
import type { Address } from "./wasm/exports.js";
import { heap } from "./wasm/module.js";
import * as put from "./wasm/put.js";

const enum Kind {
  Sphere,
  Capsule,
  Box,
}

/** A convex shape about its centre, in metres. Make it once, and keep it. */
export class Shape {
  readonly #kind: Kind;
  readonly #radius: number;
  readonly #half: Vec3;

  private constructor(kind: Kind, radius: number, { x, y, z }: Vec3) {
    this.#kind = kind;
    this.#radius = radius;
    this.#half = { x, y, z };
  }

  static sphere(radius: number): Shape {
    return new Shape(Kind.Sphere, radius, ZERO);
  }

  /** All points within `radius` of the segment from `-halfSegment` to `halfSegment`. */
  static capsule(radius: number, halfSegment: Vec3): Shape {
    return new Shape(Kind.Capsule, radius, halfSegment);
  }

  /** Aligned with the world's axes. */
  static box(halfExtents: Vec3): Shape {
    return new Shape(Kind.Box, 0, halfExtents);
  }

  /** @internal As a WarrenShape. */
  put(): Address {
    const word = put.reserve(5);
    heap.ints[word] = this.#kind;
    heap.floats[word + 1] = this.#radius;
    put.setVec3(word + 2, this.#half);
    return word << 2;
  }
}
