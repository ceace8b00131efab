// Puts arguments where the module can read them. Each function lays out a struct of warren.h and
// returns its address, which is good for the call that it is made for.
import type { Box, Matrix, Vec3 } from "../geometry.js";
import type { Address } from "./exports.js";
import { allocate, heap } from "./module.js";

/** In words. No call needs a quarter of it, so none overwrites its own arguments. */
const RING_SIZE = 256;
const ring = { start: 0, next: 0, end: 0 };

function wrap(): void {
  ring.start ||= allocate(4 * RING_SIZE) >> 2;
  ring.next = ring.start;
  ring.end = ring.start + RING_SIZE;
}

/** Returns the index of the first of `count` words. */
export function reserve(count: number): number {
  if (ring.next + count > ring.end) wrap();
  ring.next += count;
  return ring.next - count;
}

/** Room for any one struct that a call gives back. */
export function output(): Address {
  return reserve(32) << 2;
}

export function setVec3(word: number, vector: Vec3): void {
  const { floats } = heap;
  floats[word] = vector.x;
  floats[word + 1] = vector.y;
  floats[word + 2] = vector.z;
}

export function vec3(vector: Vec3): Address {
  const word = reserve(3);
  setVec3(word, vector);
  return word << 2;
}

export function box({ min, max }: Box): Address {
  const word = reserve(6);
  setVec3(word, min);
  setVec3(word + 3, max);
  return word << 2;
}

export function matrix(elements: Matrix): Address {
  if (elements.length !== 16) throw new TypeError("a matrix must be an array of 16 numbers");
  const word = reserve(16);
  const { floats } = heap;
  for (let i = 0; i < 16; i++) floats[word + i] = elements[i];
  return word << 2;
}

export function triple(first: number, second: number, third: number): Address {
  const word = reserve(3);
  heap.ints[word] = first;
  heap.ints[word + 1] = second;
  heap.ints[word + 2] = third;
  return word << 2;
}

/** The value of a C enum, whose names are given in order. */
export function choice(names: readonly string[], name: string, what: string): number {
  const value = names.indexOf(name);
  if (value < 0) throw new TypeError(`${what} must be one of ${names.join(", ")}, not ${name}`);
  return value;
}
