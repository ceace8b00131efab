// Culls within large meshes. Each has a second index, which stands in only while the mesh is drawn.
import { BufferAttribute, DynamicDrawUsage } from "three";
import type { BufferGeometry } from "three";
import { NONE } from "../index.js";
import type { Level } from "../level.js";
import type { VisibleSet } from "../visible-set.js";
import { Neighbours } from "./neighbours.js";
import type { Run } from "./runs.js";

/** The listed triangles of one mesh. They keep their order, which decides ties in depth. */
export class ShownTriangles {
  count = 0;
  readonly #geometry: BufferGeometry;
  /** A copy, since building a BVH reorders the geometry's own index in place. */
  readonly #all: Uint32Array;
  readonly #index: BufferAttribute;
  readonly #range = { start: 0, count: 0 };
  /** A bit for each triangle that is in the index. */
  readonly #written: Int32Array;
  #ownIndex: BufferAttribute | null = null;
  #ownCount = 0;
  #isSwapped = false;

  constructor(geometry: BufferGeometry, triangles: number) {
    this.#geometry = geometry;
    this.#all = new Uint32Array(3 * triangles).map((_, i) => geometry.index?.getX(i) ?? i);
    this.#index = new BufferAttribute(new Uint32Array(3 * triangles), 1).setUsage(DynamicDrawUsage);
    this.#written = new Int32Array(Math.ceil(triangles / 32));
  }

  /** Takes a bit for each triangle, from the word `first` on. */
  write(bits: Int32Array, first: number): void {
    const all = this.#all;
    const written = this.#written;
    let same = 0;
    while (same < written.length && written[same] === bits[first + same]) same++;
    if (same === written.length) return;

    const shown = this.#index.array as Uint32Array;
    let end = 0;
    for (let word = 0; word < written.length; word++) {
      written[word] = bits[first + word];
      for (let rest = written[word]; rest !== 0; rest &= rest - 1) {
        const from = 3 * (32 * word + 31 - Math.clz32(rest & -rest));
        shown[end++] = all[from];
        shown[end++] = all[from + 1];
        shown[end++] = all[from + 2];
      }
    }
    this.count = end / 3;
    this.#range.count = end;
    this.#index.updateRanges[0] = this.#range;
    this.#index.needsUpdate = true;
  }

  swapIn(): void {
    const geometry = this.#geometry;
    this.#isSwapped = true;
    this.#ownIndex = geometry.index;
    this.#ownCount = geometry.drawRange.count;
    geometry.index = this.#index;
    geometry.drawRange.count = 3 * this.count;
  }

  swapOut(): void {
    if (!this.#isSwapped) return;
    this.#isSwapped = false;
    this.#geometry.index = this.#ownIndex;
    this.#geometry.drawRange.count = this.#ownCount;
  }
}

export interface MergedMesh {
  readonly run: Run;
  /** The geometry's number for each triangle of the run. */
  readonly numbers: Uint32Array;
  readonly shown: ShownTriangles;
}

/** Turns the ranges of views into the triangles of each merged mesh. */
export class MergedMeshes {
  readonly #meshes: { readonly shown: ShownTriangles; readonly firstWord: number }[] = [];
  readonly #neighbours: Neighbours;
  /** One for each triangle of each mesh. */
  readonly #bits: Int32Array;

  constructor(level: Level, meshes: readonly MergedMesh[]) {
    const bitOf = new Int32Array(level.info.triangleCount).fill(NONE);
    let words = 0;
    for (const { run, numbers, shown } of meshes) {
      for (let i = 0; i < numbers.length; i++) bitOf[run.start + i] = 32 * words + numbers[i];
      this.#meshes.push({ shown, firstWord: words });
      words += Math.ceil(numbers.length / 32);
    }
    this.#neighbours = new Neighbours(level.drawMesh(), bitOf);
    this.#bits = new Int32Array(words);
  }

  mark({ ranges }: VisibleSet): void {
    for (let i = 0; i < ranges.length; i++) {
      const { first, count } = ranges.get(i);
      this.#neighbours.mark(first, count, this.#bits);
    }
  }

  /** Gives each mesh what was marked, and clears the marks. */
  write(): void {
    for (let i = 0; i < this.#meshes.length; i++)
      this.#meshes[i].shown.write(this.#bits, this.#meshes[i].firstWord);
    this.#bits.fill(0);
  }
}
