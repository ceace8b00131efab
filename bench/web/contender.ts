import type { Vec3 } from "warren";

export interface Segment {
  readonly from: Vec3;
  readonly to: Vec3;
}

/** The share of a segment that is passed before the first hit, or MISS. */
export type Query = (segment: Segment) => number;
export const MISS = -1;

/** A library, called in the fastest way that its public API has, one query at a time. */
export interface Contender {
  readonly name: string;
  readonly ray: Query;
  readonly capsule?: Query;
}

/** The triangles that collide, with shared corners joined. */
export interface Soup {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** An upright person, in metres. */
export const CAPSULE = { radius: 0.3, halfSegment: 0.6 };
