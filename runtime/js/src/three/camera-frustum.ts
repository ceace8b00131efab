import { Frustum, WebGLCoordinateSystem } from "three";
import type { Camera, Matrix4 } from "three";
import type { DepthRange } from "../visible-set.js";

export function depthRangeOf(camera: Camera): DepthRange {
  if (camera.reversedDepth) return "one-to-zero";
  return camera.coordinateSystem === WebGLCoordinateSystem ? "minus-one-to-one" : "zero-to-one";
}

/** A plane is a sum of the rows of a projection: so many of its last, and so many of another. */
type Recipe = readonly [timesLast: number, timesOther: number, other: number];

// prettier-ignore
const SIDES: readonly Recipe[] = [[1, -1, 0], [1, 1, 0], [1, 1, 1], [1, -1, 1]];
/** In the order of three.js, which ends with far and near. */
// prettier-ignore
const RECIPES: Record<DepthRange, readonly Recipe[]> = {
  "minus-one-to-one": [...SIDES, [1, -1, 2], [1, 1, 2]],
  "zero-to-one":      [...SIDES, [1, -1, 2], [0, 1, 2]],
  "one-to-zero":      [...SIDES, [0, 1, 2], [1, -1, 2]],
};

/** Knows a camera's frustum when a renderer shows it. A Frustum would make garbage as it is set. */
export class CameraFrustum {
  /** Four numbers a plane, as in a Plane. */
  readonly #planes = new Float64Array(24);

  set({ elements }: Matrix4, depth: DepthRange): void {
    const planes = this.#planes;
    for (let plane = 0; plane < 6; plane++) {
      const recipe = RECIPES[depth][plane];
      const at = 4 * plane;
      for (let i = 0; i < 4; i++)
        planes[at + i] = recipe[0] * elements[4 * i + 3] + recipe[1] * elements[4 * i + recipe[2]];
      const length = Math.sqrt(planes[at] ** 2 + planes[at + 1] ** 2 + planes[at + 2] ** 2);
      for (let i = 0; i < 4; i++) planes[at + i] /= length;
    }
  }

  /** An array of frustums, as WebXR has, is no match. */
  matches(frustum: unknown): boolean {
    if (!(frustum instanceof Frustum)) return false;
    const planes = this.#planes;
    for (let plane = 0; plane < 6; plane++) {
      const { normal, constant } = frustum.planes[plane];
      const at = 4 * plane;
      const difference =
        Math.abs(normal.x - planes[at]) +
        Math.abs(normal.y - planes[at + 1]) +
        Math.abs(normal.z - planes[at + 2]) +
        Math.abs(constant - planes[at + 3]);
      // An infinitely far plane is NaN in both, and passes.
      if (difference > 1e-6) return false;
    }
    return true;
  }
}
