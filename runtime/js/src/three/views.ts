import { Matrix4, WebGLCoordinateSystem } from "three";
import type { Camera } from "three";
import type { Box } from "../geometry.js";
import type { Level } from "../level.js";
import { VisibleSet } from "../index.js";
import type { DepthRange, Listing } from "../visible-set.js";
import { eyesOf } from "./pass.js";

function depthRangeOf(camera: Camera): DepthRange {
  if (camera.reversedDepth) return "one-to-zero";
  return camera.coordinateSystem === WebGLCoordinateSystem ? "minus-one-to-one" : "zero-to-one";
}

const scratch = new Matrix4();

/** What each eye of a camera may see. */
export class Views {
  /** The first `count` are in use. */
  readonly sets: VisibleSet[] = [];
  count = 1;
  /** The layers that every eye draws. */
  mask = 0;
  readonly #level: Level;
  readonly #listing: Listing;
  readonly #projections: Matrix4[] = [];
  readonly #wasClosed: boolean[] = [];
  #isStale = true;

  constructor(level: Level, listing: Listing) {
    this.#level = level;
    this.#listing = listing;
    this.#addEye();
  }

  /** Makes the next gather start afresh. */
  forget(): void {
    this.#isStale = true;
  }

  /** Gathers for the eyes whose views may have changed. Returns whether there were any. */
  gather(camera: Camera, worldFromLevel: Matrix4): boolean {
    const eyes = eyesOf(camera);
    const count = Math.max(eyes?.length ?? 0, 1);
    const gathersAll = this.#readDoors() || this.#isStale || count !== this.count;
    this.#isStale = false;
    let hasGathered = false;
    this.count = count;
    this.mask = camera.layers.mask;
    for (let i = 0; i < count; i++) {
      const eye = eyes?.at(i) ?? camera;
      this.mask &= eye.layers.mask;
      if (i === this.sets.length) this.#addEye();
      scratch.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse);
      scratch.multiply(worldFromLevel);
      if (!gathersAll && scratch.equals(this.#projections[i])) continue;
      this.sets[i].gatherView(this.#projections[i].copy(scratch).elements, depthRangeOf(eye));
      hasGathered = true;
    }
    return hasGathered;
  }

  mayInclude(box: Box): boolean {
    for (let i = 0; i < this.count; i++) if (this.sets[i].mayInclude(box)) return true;
    return false;
  }

  /** Returns whether any has opened or shut. */
  #readDoors(): boolean {
    const { doors } = this.#level;
    let hasChanged = false;
    for (let i = 0; i < doors.length; i++) {
      hasChanged ||= doors[i].closed !== this.#wasClosed[i];
      this.#wasClosed[i] = doors[i].closed;
    }
    return hasChanged;
  }

  #addEye(): void {
    this.sets.push(new VisibleSet(this.#level, this.#listing));
    this.#projections.push(new Matrix4());
  }
}
