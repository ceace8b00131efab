// Widens what a view lists by the triangles that share a corner with it. Those are hidden, but only
// just: a GPU rounds corners to a fraction of a pixel, so along the edge of a face that shows, a
// buried face or a back may win a pixel. The picture stays the same only if they are drawn too.
import type { DrawMesh } from "../contents.js";
import { NONE } from "../index.js";

/** The draw order is taken in blocks of this many triangles, which have many neighbours in common. */
const BLOCK = 8;
/** More triangles round a vertex, as in a fan, would cost the square of their number. */
const MOST_ROUND_A_VERTEX = 64;

/** Sorts the corners by counting. Those at vertex `v` then reach from `starts[v]` to the next start. */
function cornersByVertex({ positions, indices }: DrawMesh) {
  const starts = new Uint32Array(positions.length / 3 + 1);
  for (const vertex of indices) starts[vertex]++;
  for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
  const corners = new Uint32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++)
    corners[--starts[indices[corner]]] = corner;
  return { starts, corners };
}

/** For each block of a level's draw order, the bits of its triangles and of their neighbours. */
export class Neighbours {
  /** The place of a word, and then the bits to set in it. */
  readonly #pairs: Int32Array;
  /** Where the pairs of each block begin. */
  readonly #firstPairs: Uint32Array;

  /** `bitOf` has each triangle's bit by its number in the level, or NONE if it needs no mark. */
  constructor(mesh: DrawMesh, bitOf: Int32Array) {
    const { indices, triangles } = mesh;
    const { starts, corners } = cornersByVertex(mesh);
    const pairs: number[] = [];
    const latestPairOfWord: (number | undefined)[] = [];
    let firstPair = 0;
    const add = (corner: number) => {
      const bit = bitOf[triangles[Math.floor(corner / 3)]];
      if (bit === NONE) return;
      const word = bit >>> 5;
      const pair = latestPairOfWord[word] ?? NONE;
      if (pair >= firstPair) pairs[pair + 1] |= 1 << bit;
      else latestPairOfWord[word] = pairs.push(word, 1 << bit) - 2;
    };

    this.#firstPairs = new Uint32Array(Math.ceil(triangles.length / BLOCK) + 1).map((_, block) => {
      firstPair = pairs.length;
      const end = Math.min(3 * BLOCK * (block + 1), indices.length);
      for (let corner = 3 * BLOCK * block; corner < end; corner++) {
        const from = starts[indices[corner]];
        const to = starts[indices[corner] + 1];
        if (to - from > MOST_ROUND_A_VERTEX) add(corner);
        else for (let at = from; at < to; at++) add(corners[at]);
      }
      return firstPair;
    });
    this.#pairs = new Int32Array(pairs);
  }

  /** Sets the bits for `count` triangles of the draw order, from `first` on. */
  mark(first: number, count: number, bits: Int32Array): void {
    const pairs = this.#pairs;
    const end = this.#firstPairs[Math.ceil((first + count) / BLOCK)];
    for (let at = this.#firstPairs[Math.floor(first / BLOCK)]; at < end; at += 2)
      bits[pairs[at]] |= pairs[at + 1];
  }
}
