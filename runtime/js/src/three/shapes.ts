// Compares a geometry's triangles with a level's, in whatever order they are.
import { InstancedMesh, Matrix4, Vector3 } from "three";
import type { BufferGeometry, Mesh } from "three";
import type { Vec3 } from "../geometry.js";
import type { Level } from "../level.js";
import { Triangle } from "../index.js";
import type { Run } from "./runs.js";

/** Finds points that may be near another, by sorting them along a line that no wall follows. */
export class PointFinder {
  readonly #keys: Float64Array;
  readonly #order: Uint32Array;

  constructor(count: number, pointAt: (index: number) => Vec3) {
    const keys = Float64Array.from({ length: count }, (_, index) => keyOf(pointAt(index)));
    this.#keys = keys;
    this.#order = Uint32Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b]);
  }

  /** The index of a point that may be near, and that passes a test. */
  find(point: Vec3, test: (index: number) => boolean): number | undefined {
    const [keys, order] = [this.#keys, this.#order];
    const [key, reach] = [keyOf(point), toleranceAt(point)];
    let first = 0;
    for (let end = order.length; first < end;) {
      const middle = (first + end) >>> 1;
      if (keys[order[middle]] < key - reach) first = middle + 1;
      else end = middle;
    }
    for (let i = first; i < order.length && keys[order[i]] <= key + reach; i++)
      if (test(order[i])) return order[i];
    return undefined;
  }
}

function keyOf({ x, y, z }: Vec3): number {
  return 0.62 * x + 0.37 * y + 0.69 * z;
}

/** In metres. It grows as floats get coarser. */
function toleranceAt({ x, y, z }: Vec3): number {
  return 0.001 + 1e-6 * (Math.abs(x) + Math.abs(y) + Math.abs(z));
}

export function countTriangles({ index, attributes }: BufferGeometry): number {
  return "position" in attributes ? Math.floor((index ?? attributes.position).count / 3) : 0;
}

/** From each instance to its mesh. A plain mesh is its own one instance. */
export function instancesOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [new Matrix4()];
  const { array } = mesh.instanceMatrix;
  return Array.from({ length: mesh.count }, (_, i) => new Matrix4().fromArray(array, 16 * i));
}

/** A geometry, somewhere in the level's space. */
export class PlacedShape {
  readonly count: number;
  readonly #geometry: BufferGeometry;
  readonly #pose: Matrix4;
  readonly #isMirrored: boolean;
  readonly #point = new Vector3();

  constructor(geometry: BufferGeometry, pose: Matrix4) {
    this.count = countTriangles(geometry);
    this.#geometry = geometry;
    this.#pose = pose;
    this.#isMirrored = pose.determinant() < 0;
  }

  /** The mean of the corners of the triangles from `start` to before `end`. */
  middle(start = 0, end = this.count): Vector3 {
    const sum = new Vector3();
    for (let corner = 3 * start; corner < 3 * end; corner++) sum.add(this.#corner(corner));
    return sum.divideScalar(3 * (end - start));
  }

  /** Whether one of its triangles has these corners, and faces the same way. */
  has(triangle: number, { corners }: Triangle): boolean {
    const tolerance = toleranceAt(corners[0]);
    const step = this.#isMirrored ? 2 : 1;
    for (let turn = 0; turn < 3; turn++) {
      let same = 0;
      while (
        same < 3 &&
        this.#corner(3 * triangle + same).distanceTo(corners[(turn + step * same) % 3]) < tolerance
      )
        same++;
      if (same === 3) return true;
    }
    return false;
  }

  /** Its own number for each triangle of a run, or null if it is not that run. */
  numbersOf(level: Level, { start, end }: Run): Uint32Array | null {
    if (end - start !== this.count) return null;
    const numbers = new Uint32Array(this.count);
    const isTaken = new Uint8Array(this.count);
    const probe = new Triangle();
    const fits = (triangle: number) => !isTaken[triangle] && this.has(triangle, probe);
    let finder: PointFinder | undefined;
    for (let i = 0; i < this.count; i++) {
      const [a, b, c] = level.triangle(start + i, probe).corners;
      let number: number | undefined = i;
      // Building a BVH reorders the index.
      if (!fits(i)) {
        finder ??= new PointFinder(this.count, (each) => this.middle(each, each + 1));
        number = finder.find(new Vector3().add(a).add(b).add(c).divideScalar(3), fits);
      }
      if (number === undefined) return null;
      numbers[i] = number;
      isTaken[number] = 1;
    }
    return numbers;
  }

  #corner(corner: number): Vector3 {
    const { index, attributes } = this.#geometry;
    return this.#point
      .fromBufferAttribute(attributes.position, index?.getX(corner) ?? corner)
      .applyMatrix4(this.#pose);
  }
}
