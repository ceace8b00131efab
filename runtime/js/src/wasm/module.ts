// The one instance of the runtime. Levels share it, so that a mover can meet several of them.
import binary from "./binary.js";
import type { Address, Exports } from "./exports.js";
import { gunzip } from "./gunzip.js";

/** Set once start() has resolved, which it has wherever there is a level. */
export let wasm: Exports;

/** Growth replaces these views, so none is kept across a call or handed to the game. */
export const heap = {
  bytes: new Uint8Array(),
  ints: new Int32Array(),
  floats: new Float32Array(),
};

function viewMemory(): void {
  const { buffer } = wasm.memory;
  heap.bytes = new Uint8Array(buffer);
  heap.ints = new Int32Array(buffer);
  heap.floats = new Float32Array(buffer);
}

async function instantiate(): Promise<void> {
  const imports = { env: { emscripten_notify_memory_growth: viewMemory } };
  const { instance } = await WebAssembly.instantiate(await gunzip(binary), imports);
  wasm = instance.exports as unknown as Exports;
  viewMemory();
  wasm._initialize();
}

let started: Promise<void> | undefined;

export function start(): Promise<void> {
  return (started ??= instantiate());
}

/** A zeroed block on a cache line, where a level is fastest. */
export function allocate(size: number): Address {
  const alignment = 64;
  const rounded = (Math.floor(size / alignment) + 1) * alignment;
  const block = rounded < 2 ** 31 ? wasm.aligned_alloc(alignment, rounded) : 0;
  if (block === 0) throw new RangeError(`WebAssembly's memory has no room for ${size} more bytes`);
  heap.bytes.fill(0, block, block + size);
  return block;
}
