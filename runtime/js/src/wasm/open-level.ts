import { LevelError } from "../level-error.js";
import type { LevelErrorCode } from "../level-error.js";
import type { Address } from "./exports.js";
import { Handle } from "./handle.js";
import { allocate, heap, wasm } from "./module.js";
import * as put from "./put.js";
import { read, textAt } from "./reader.js";

const ERROR_SIZE = 256;
/** By WarrenErrorCode, less those that aligned bytes in memory cannot cause. */
const CODES: Record<number, LevelErrorCode> = { 2: "not-a-level", 3: "newer-format", 5: "damaged" };

/** A level in the module's memory, with the state of its doors. Its colliders share it. */
export class OpenLevel {
  readonly handle: Handle;
  readonly doorCount: number;
  /** A byte for each door, and then as many that are always 1. */
  readonly doorBytes: Address;

  /** `name` says which file it is, in an error. */
  constructor(bytes: Uint8Array, name: string) {
    const block = allocate(ERROR_SIZE + bytes.length);
    heap.bytes.set(bytes, block + ERROR_SIZE);
    const level = wasm.warrenViewLevel(block + ERROR_SIZE, bytes.length, block);
    if (level === 0) {
      const code = CODES[read(block).int()];
      const message = `cannot load ${name}: ${textAt(block + 4)}`;
      wasm.free(block);
      throw new LevelError(code, message);
    }

    const info = put.output();
    wasm.warrenLevelInfo(info, level);
    this.doorCount = read(info + 12).int();
    this.doorBytes = allocate(2 * this.doorCount);
    heap.bytes.fill(1, this.doorBytes + this.doorCount, this.doorBytes + 2 * this.doorCount);
    this.handle = new Handle("level", level, () => {
      wasm.warrenCloseLevel(level);
      wasm.free(block);
      wasm.free(this.doorBytes);
    });
  }

  /** Writes a WarrenDoors, with each door as it is, or as if all were in one state. */
  setDoors(word: number, all?: "open" | "closed"): void {
    heap.ints[word] = this.doorBytes + (all === "closed" ? this.doorCount : 0);
    heap.ints[word + 1] = all === "open" ? 0 : this.doorCount;
  }

  putDoors(all?: "open" | "closed"): Address {
    const word = put.reserve(2);
    this.setDoors(word, all);
    return word << 2;
  }
}
