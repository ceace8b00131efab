import type { Matrix4 } from "three";
import { Vector } from "../index.js";
import type { Box } from "../geometry.js";

/** The bounds of a box in another space. Box3.applyMatrix4() would make garbage. */
export class MovedBox implements Box {
  readonly min = new Vector();
  readonly max = new Vector();
  readonly #ends = new Float64Array(6);

  // Arvo, "Transforming axis-aligned bounding boxes" (1990).
  set({ min, max }: Box, { elements }: Matrix4, margin = 0): this {
    const ends = this.#ends;
    for (let row = 0; row < 3; row++) {
      const x = elements[row];
      const y = elements[row + 4];
      const z = elements[row + 8];
      const middle = (x * (max.x + min.x) + y * (max.y + min.y) + z * (max.z + min.z)) / 2;
      const size =
        Math.abs(x) * (max.x - min.x) +
        Math.abs(y) * (max.y - min.y) +
        Math.abs(z) * (max.z - min.z) +
        2 * margin;
      ends[row] = elements[row + 12] + middle - size / 2;
      ends[row + 3] = ends[row] + size;
    }
    this.min.x = ends[0];
    this.min.y = ends[1];
    this.min.z = ends[2];
    this.max.x = ends[3];
    this.max.y = ends[4];
    this.max.z = ends[5];
    return this;
  }
}
