// What collision queries find. Make one with `new` to have queries write into it.
import { NONE, Vector } from "./geometry.js";
import { heap } from "./wasm/module.js";
import type { Reader } from "./wasm/reader.js";

/** A point on a triangle of a level. */
export class SurfacePoint {
  readonly point = new Vector();
  /** Of unit length, pointing from the level towards the query. */
  readonly normal = new Vector();
  /** For Level.triangle(). */
  triangle = NONE;
  /** An index into Level.objects. */
  object = NONE;
  /** An index into Level.materials. */
  material = NONE;
  /** The index of the part that it belongs to, or NONE. */
  part = NONE;
}

export class RayHit extends SurfacePoint {
  /** 0 at the ray's start and 1 at its end. */
  t = 0;
  /** The point is `(1 - u - v) * a + u * b + v * c`, for the triangle's corners a, b and c. */
  u = 0;
  v = 0;
  /** The triangle's front was hit; otherwise `normal` is the back's. */
  front = false;
}

/** An overlap. */
export class Contact extends SurfacePoint {
  /** Moving the shape this many metres along `normal` takes it out of the triangle. */
  depth = 0;
}

export class SweepHit extends Contact {
  /** 0 at the sweep's start and 1 at its end. */
  t = 0;
  /** Then `t` is 0, and this is the deepest overlap. */
  startedInside = false;
}

export class NearestPoint extends SurfacePoint {
  /** In metres. */
  distance = 0;
}

/** Where something that moves enters or leaves a volume. */
export class VolumeCrossing {
  /** An index into Level.volumes. */
  volume = NONE;
  /** 0 at the start of the move and 1 at its end. */
  t = 0;
  /** On the volume's surface. */
  readonly point = new Vector();
  /** Of unit length, pointing out of the volume. */
  readonly normal = new Vector();
  /** Otherwise it leaves. */
  enters = false;
}

/** @internal */
export function readSurfacePoint(reader: Reader, into: SurfacePoint): void {
  reader.vec3(into.point);
  reader.vec3(into.normal);
  into.triangle = reader.int();
  into.object = reader.int();
  into.material = reader.int();
  into.part = reader.int();
}

/** @internal */
export function readRayHit(reader: Reader, into = new RayHit()): RayHit {
  readSurfacePoint(reader, into);
  into.t = heap.floats[reader.next()];
  into.u = heap.floats[reader.next()];
  into.v = heap.floats[reader.next()];
  into.front = reader.bool();
  return into;
}

/** @internal */
export function readContact(reader: Reader, into = new Contact()): Contact {
  readSurfacePoint(reader, into);
  into.depth = heap.floats[reader.next()];
  return into;
}

/** @internal */
export function readSweepHit(reader: Reader, into = new SweepHit()): SweepHit {
  readSurfacePoint(reader, into);
  into.depth = heap.floats[reader.next()];
  into.t = heap.floats[reader.next()];
  into.startedInside = reader.bool();
  return into;
}

/** @internal */
export function readNearestPoint(reader: Reader, into = new NearestPoint()): NearestPoint {
  readSurfacePoint(reader, into);
  into.distance = heap.floats[reader.next()];
  return into;
}

/** @internal */
export function readVolumeCrossing(reader: Reader, into = new VolumeCrossing()): VolumeCrossing {
  into.volume = reader.int();
  into.t = heap.floats[reader.next()];
  reader.vec3(into.point);
  reader.vec3(into.normal);
  into.enters = reader.bool();
  return into;
}
