// Triangles and three.js objects reach the compiler as a glTF, so they follow the rules for one.
import type { JobFile } from "./job.js";

const FLOAT = 5126;
const UNSIGNED_INT = 5125;
const BUFFER = "(triangles).bin";

/** A mesh file, and the files that it refers to. */
export interface Gltf {
  meshes: JobFile[];
  files: JobFile[];
}

/** Each `add` returns the index of what it added. */
export class GltfBuilder {
  readonly #json = {
    asset: { version: "2.0" },
    accessors: new Array<object>(),
    bufferViews: new Array<object>(),
    materials: new Array<object>(),
    meshes: new Array<object>(),
    nodes: new Array<object>(),
  };
  readonly #chunks: { bytes: Uint8Array; offset: number }[] = [];
  #size = 0;

  add(list: "materials" | "meshes" | "nodes", entry: object): number {
    return this.#json[list].push(entry) - 1;
  }

  /** Floats are the x, y and z of points, and whole numbers are indices. */
  addAccessor(numbers: Float32Array | Uint32Array): number {
    const { buffer, byteOffset, byteLength, length } = numbers;
    const view = { buffer: 0, byteOffset: this.#size, byteLength };
    const bufferView = this.#json.bufferViews.push(view) - 1;
    this.#chunks.push({
      bytes: new Uint8Array(buffer, byteOffset, byteLength),
      offset: this.#size,
    });
    this.#size += byteLength;
    const layout =
      numbers instanceof Float32Array
        ? { componentType: FLOAT, type: "VEC3", count: length / 3 }
        : { componentType: UNSIGNED_INT, type: "SCALAR", count: length };
    return this.#json.accessors.push({ bufferView, ...layout }) - 1;
  }

  /** Messages call the source by `name`. */
  finish(name: string, root: number): Gltf {
    const bytes = new Uint8Array(this.#size);
    for (const chunk of this.#chunks) bytes.set(chunk.bytes, chunk.offset);
    const buffers = [{ uri: BUFFER, byteLength: this.#size }];
    const text = JSON.stringify({ ...this.#json, buffers, scenes: [{ nodes: [root] }] });
    return {
      meshes: [{ name: `${name}.gltf`, bytes: new TextEncoder().encode(text) }],
      files: [{ name: BUFFER, bytes }],
    };
  }
}
