import type { Matrix, Vec3 } from "./geometry.js";
import {
  readContact,
  readNearestPoint,
  readRayHit,
  readSweepHit,
  readVolumeCrossing,
} from "./hits.js";
import type { Contact, NearestPoint, RayHit, SweepHit, VolumeCrossing } from "./hits.js";
import { List } from "./list.js";
import type { Shape } from "./shape.js";
import type { Address } from "./wasm/exports.js";
import { buffer, readIndex } from "./wasm/lists.js";
import { heap, wasm } from "./wasm/module.js";
import type { OpenLevel } from "./wasm/open-level.js";
import * as put from "./wasm/put.js";
import { read } from "./wasm/reader.js";

/** Collision layers are the bits of a mask. These two are the defaults; the rest are the game's. */
export const DEFAULT_LAYER = 1;
export const SKY_LAYER = 1 << 31;
export const ALL_LAYERS = ~0;

const SURFACES = ["all", "drawn", "opaque"] as const;

/** Which triangles a query can meet. */
export interface Filter {
  /** A triangle counts if it is on any of these. The default is all. */
  readonly layers?: number;
  /** Takes every doorway to be in this state. A leaf that was moved still counts where it is. */
  readonly doors?: "open" | "closed";
  /** "drawn" passes clip, as a shot does. "opaque" passes glass too, as sight does. */
  readonly surfaces?: (typeof SURFACES)[number];
}

export interface RayFilter extends Filter {
  /** Lets the ray pass through the backs of triangles. */
  readonly frontOnly?: boolean;
}

export interface VolumeFilter {
  /** A volume counts if it is on any of these. The default is all. */
  readonly layers?: number;
  /** Asks about this shape round the point, in place of the point alone. */
  readonly shape?: Shape;
}

/**
 * A level to query, where it was compiled or somewhere else. A Level is one.
 *
 * A query writes its answer into its last argument and returns that, or else makes a new one. One
 * that finds nothing returns null, and writes nothing. So does one with a negative size, or with a
 * number that is not finite or is beyond 1e9 m.
 */
export class Collider {
  /** @internal */
  readonly opened: OpenLevel;
  /** @internal */
  readonly placement: Matrix | null;

  /** @internal */
  constructor(opened: OpenLevel, placement: Matrix | null) {
    this.opened = opened;
    this.placement = placement;
  }

  /** The first hit on a segment. No ray slips between triangles that share an edge or a corner. */
  castRay(from: Vec3, to: Vec3, filter?: RayFilter | null, into?: RayHit): RayHit | null {
    const hit = put.output();
    const found = wasm.warrenCastRay(
      this.put(),
      put.vec3(from),
      put.vec3(to),
      this.putFilter(filter),
      sidesOf(filter),
      hit,
    );
    return found ? readRayHit(read(hit), into) : null;
  }

  /** Whether anything is hit. For a line of sight, filter by `surfaces: "opaque"`. */
  isBlocked(from: Vec3, to: Vec3, filter?: RayFilter | null): boolean {
    return !!wasm.warrenIsBlocked(
      this.put(),
      put.vec3(from),
      put.vec3(to),
      this.putFilter(filter),
      sidesOf(filter),
    );
  }

  /** Every hit on a segment, nearest first. */
  castRayAll(
    from: Vec3,
    to: Vec3,
    filter?: RayFilter | null,
    into = new List<RayHit>(),
  ): List<RayHit> {
    do {
      const { written, items, capacity } = buffer.open();
      wasm.warrenCastRayAll(
        written,
        this.put(),
        put.vec3(from),
        put.vec3(to),
        this.putFilter(filter),
        sidesOf(filter),
        items,
        capacity,
      );
    } while (buffer.overflowed());
    return buffer.copyTo(into, readRayHit);
  }

  /**
   * The first contact of a shape whose centre moves along a segment, at any speed. A shape that only
   * touches a surface, within about 0.1 mm, may slide along it or leave it.
   */
  sweep(
    shape: Shape,
    from: Vec3,
    to: Vec3,
    filter?: Filter | null,
    into?: SweepHit,
  ): SweepHit | null {
    const hit = put.output();
    const found = wasm.warrenSweep(
      this.put(),
      shape.put(),
      put.vec3(from),
      put.vec3(to),
      this.putFilter(filter),
      hit,
    );
    return found ? readSweepHit(read(hit), into) : null;
  }

  /** Whether the shape is in any triangle, deeper than touching. */
  overlaps(shape: Shape, position: Vec3, filter?: Filter | null): boolean {
    return !!wasm.warrenOverlaps(
      this.put(),
      shape.put(),
      put.vec3(position),
      this.putFilter(filter),
    );
  }

  /** The shape's overlaps, deepest first. A flat floor gives one, however it is cut. */
  findContacts(
    shape: Shape,
    position: Vec3,
    filter?: Filter | null,
    into = new List<Contact>(),
  ): List<Contact> {
    do {
      const { written, items, capacity } = buffer.open();
      wasm.warrenFindContacts(
        written,
        this.put(),
        shape.put(),
        put.vec3(position),
        this.putFilter(filter),
        items,
        capacity,
      );
    } while (buffer.overflowed());
    return buffer.copyTo(into, readContact);
  }

  /** The numbers of the triangles that the shape overlaps, in rising order. */
  findTriangles(
    shape: Shape,
    position: Vec3,
    filter?: Filter | null,
    into = new List<number>(),
  ): List<number> {
    do {
      const { written, items, capacity } = buffer.open();
      wasm.warrenFindTriangles(
        written,
        this.put(),
        shape.put(),
        put.vec3(position),
        this.putFilter(filter),
        items,
        capacity,
      );
    } while (buffer.overflowed());
    return buffer.copyTo(into, readIndex);
  }

  /** The level's closest point, if one is within `maxDistance` metres, which may be infinite. */
  closestPoint(
    point: Vec3,
    maxDistance: number,
    filter?: Filter | null,
    into?: NearestPoint,
  ): NearestPoint | null {
    const nearest = put.output();
    const found = wasm.warrenClosestPoint(
      this.put(),
      put.vec3(point),
      maxDistance,
      this.putFilter(filter),
      nearest,
    );
    return found ? readNearestPoint(read(nearest), into) : null;
  }

  /** The volumes that hold a point, or that a shape overlaps or lies in, in rising order. */
  volumesAt(position: Vec3, filter?: VolumeFilter | null, into = new List<number>()): List<number> {
    do {
      const { written, items, capacity } = buffer.open();
      wasm.warrenVolumesAt(
        written,
        this.put(),
        filter?.shape?.put() ?? 0,
        put.vec3(position),
        filter?.layers ?? ALL_LAYERS,
        items,
        capacity,
      );
    } while (buffer.overflowed());
    return buffer.copyTo(into, readIndex);
  }

  /**
   * Where a moving point or shape begins and ceases to overlap each volume, earliest first, at any
   * speed. One that starts in a volume does not enter it.
   */
  crossVolumes(
    from: Vec3,
    to: Vec3,
    filter?: VolumeFilter | null,
    into = new List<VolumeCrossing>(),
  ): List<VolumeCrossing> {
    do {
      const { written, items, capacity } = buffer.open();
      wasm.warrenCrossVolumes(
        written,
        this.put(),
        filter?.shape?.put() ?? 0,
        put.vec3(from),
        put.vec3(to),
        filter?.layers ?? ALL_LAYERS,
        items,
        capacity,
      );
    } while (buffer.overflowed());
    return buffer.copyTo(into, readVolumeCrossing);
  }

  /** @internal As a WarrenCollider. */
  put(doors: Address = 0): Address {
    const placement = this.placement ? put.matrix(this.placement) : 0;
    return put.triple(this.opened.handle.address, placement, doors);
  }

  /** @internal As a WarrenFilter. */
  putFilter(filter?: Filter | null): Address {
    const word = put.reserve(5);
    heap.ints[word] = filter?.layers ?? ALL_LAYERS;
    this.opened.setDoors(word + 1, filter?.doors);
    heap.ints[word + 4] = filter?.surfaces ? put.choice(SURFACES, filter.surfaces, "surfaces") : 0;
    return word << 2;
  }
}

function sidesOf(filter?: RayFilter | null): number {
  return filter?.frontOnly ? 1 : 0;
}
