import type { Level } from "../level.js";
import type { VisibleSet } from "../visible-set.js";
import type { Run } from "./runs.js";

/** Turns the primitives of views into a flag for each run of each mesh. */
export class ListedRuns {
  readonly #flags: Uint8Array;
  /** A run's place among the flags, by the level's object and then by its primitive. */
  readonly #places: (number | undefined)[][];
  #count = 0;

  /** It has room for `capacity` runs. */
  constructor(level: Level, capacity: number) {
    this.#flags = new Uint8Array(capacity);
    this.#places = level.objects.map(() => []);
  }

  /** Returns the flags of these runs, which it keeps up to date. */
  add(runs: readonly Run[]): Uint8Array {
    for (const { first } of runs) this.#places[first.object][first.primitive] = this.#count++;
    return this.#flags.subarray(this.#count - runs.length, this.#count);
  }

  clear(): void {
    this.#flags.fill(0);
  }

  mark({ primitives }: VisibleSet): void {
    for (let i = 0; i < primitives.length; i++) {
      const { object, primitive } = primitives.get(i);
      const place = this.#places[object].at(primitive);
      if (place !== undefined) this.#flags[place] = 1;
    }
  }
}
