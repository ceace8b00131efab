// Lengths are metres, Y is up, and the axes are right-handed.

/** Any object with these three numbers will do, such as three.js's Vector3. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A box along the axes, such as three.js's Box3. */
export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** 16 numbers, column by column, such as the `elements` of three.js's Matrix4. */
export type Matrix = ArrayLike<number>;

/** The Vec3 that answers hold. */
export class Vector implements Vec3 {
  x = 0;
  y = 0;
  z = 0;
}

export const ZERO: Vec3 = Object.freeze(new Vector());

/** Stands for "no cell", "no door" and so on. */
export const NONE = -1;
