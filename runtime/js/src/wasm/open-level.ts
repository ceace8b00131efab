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

/** A level in the module's memory, with the state of its doors and parts. Its colliders share it. */
export class OpenLevel {
  readonly handle: Handle;
  readonly doorCount: number;
  readonly partCount: number;
  /** The WarrenParts, or 0 until the game asks for the parts. */
  parts: Address = 0;
  /** A byte for each door, and then as many that are always 1. */
  readonly #ownBytes: Address;
  /** The bytes that say which doors are closed. Once there are `parts`, they are theirs. */
  #doorBytes: Address;

  /** `name` says which file it is, in an error. */
  constructor(bytes: Uint8Array, name: string) {
    const block = allocate(ERROR_SIZE + bytes.length);
    heap.bytes.set(bytes, block + ERROR_SIZE);
    const level = wasm.warrenViewLevel(block + ERROR_SIZE, bytes.length, block);
    if (level === 0) {
      const code = CODES[read(block).int()];
      // A server may answer a wrong address with its index page.
      const isPage = code === "not-a-level" && bytes[0] === "<".charCodeAt(0);
      const hint = isPage ? ", but a web page; check its address" : "";
      const message = `cannot load ${name}: ${textAt(block + 4)}${hint}`;
      wasm.free(block);
      throw new LevelError(code, message);
    }

    const info = put.output();
    wasm.warrenLevelInfo(info, level);
    this.doorCount = read(info + 12).int();
    this.partCount = read(info + 36).int();
    this.#doorBytes = this.#ownBytes = allocate(2 * this.doorCount);
    heap.bytes.fill(1, this.#ownBytes + this.doorCount, this.#ownBytes + 2 * this.doorCount);
    this.handle = new Handle("level", level, () => {
      wasm.warrenDestroyParts(this.parts);
      wasm.warrenCloseLevel(level);
      wasm.free(block);
      wasm.free(this.#ownBytes);
    });
  }

  /** Returns the state of the parts, which it makes the first time. The level must have some. */
  useParts(): Address {
    const level = this.handle.address;
    if (this.parts !== 0) return this.parts;
    this.parts = wasm.warrenCreateParts(level);
    for (let door = 0; door < this.doorCount; door++) this.setClosed(door, this.isClosed(door));
    const doors = put.output();
    wasm.warrenPartsAsDoors(doors, this.parts);
    this.#doorBytes = read(doors).int();
    return this.parts;
  }

  isClosed(door: number): boolean {
    this.handle.check();
    return heap.bytes[this.#doorBytes + door] !== 0;
  }

  setClosed(door: number, closed: boolean): void {
    this.handle.check();
    if (this.parts === 0) heap.bytes[this.#doorBytes + door] = closed ? 1 : 0;
    else if (closed) wasm.warrenPlacePart(this.parts, door, 0);
    else wasm.warrenSwitchPartOff(this.parts, door);
  }

  /** Writes a WarrenDoors, with each door as it is, or as if all were in one state. */
  setDoors(word: number, all?: "open" | "closed"): void {
    heap.ints[word] = all === "closed" ? this.#ownBytes + this.doorCount : this.#doorBytes;
    heap.ints[word + 1] = all === "open" ? 0 : this.doorCount;
    heap.ints[word + 2] = this.parts;
  }

  putDoors(all?: "open" | "closed"): Address {
    const word = put.reserve(3);
    this.setDoors(word, all);
    return word << 2;
  }
}
