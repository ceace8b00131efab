// Reads the structs that calls give back, field by field in the order of warren.h.
import { Vector } from "../geometry.js";
import type { Box } from "../geometry.js";
import type { Address } from "./exports.js";
import { heap } from "./module.js";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function textAt(address: Address): string {
  return utf8.decode(heap.bytes.subarray(address, heap.bytes.indexOf(0, address)));
}

export class Reader {
  #word = 0;

  seek(address: Address): this {
    this.#word = address >> 2;
    return this;
  }

  skip(words: number): this {
    this.#word += words;
    return this;
  }

  /** WARREN_NONE reads as -1. */
  int(): number {
    return heap.ints[this.#word++];
  }

  /** For `heap.floats[reader.next()]`. A float that a call returned might be boxed. */
  next(): number {
    return this.#word++;
  }

  double(): number {
    this.#word += 2;
    return new DataView(heap.bytes.buffer).getFloat64((this.#word - 2) << 2, true);
  }

  /** The `bool` at this byte of the next word, which it does not step past. */
  flag(byte: number): boolean {
    return heap.bytes[(this.#word << 2) + byte] !== 0;
  }

  /** A `bool` that has a word to itself. */
  bool(): boolean {
    return heap.bytes[this.#word++ << 2] !== 0;
  }

  text(): string {
    return textAt(this.int());
  }

  vec3(into = new Vector()): Vector {
    const { floats } = heap;
    into.x = floats[this.#word];
    into.y = floats[this.#word + 1];
    into.z = floats[this.#word + 2];
    this.#word += 3;
    return into;
  }

  box(): Box {
    return { min: this.vec3(), max: this.vec3() };
  }

  /** A copy of a WarrenIndices. */
  indices(): Uint32Array {
    return new Uint32Array(heap.bytes.buffer, this.int(), this.int()).slice();
  }
}

const shared = new Reader();

/** The reader is good until the next one is asked for. */
export function read(address: Address): Reader {
  return shared.seek(address);
}
