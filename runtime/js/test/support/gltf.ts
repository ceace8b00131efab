// Just enough of a glTF writer for the tests' scenes.
import { BoxGeometry, PlaneGeometry } from "three";
import type { BufferGeometry } from "three";

/** A metre cube about its centre. */
export const CUBE = new BoxGeometry();
/** A metre square that faces +z. */
export const SQUARE = new PlaneGeometry();

type Json = Record<string, unknown>;

export class GltfWriter {
  /** Each of them has all the nodes. */
  sceneCount = 1;
  readonly #lists = {
    nodes: [] as Json[],
    meshes: [] as Json[],
    materials: [] as Json[],
    accessors: [] as Json[],
    bufferViews: [] as Json[],
  };
  readonly #roots: number[] = [];
  #buffer = Buffer.alloc(0);

  material(material: Json): number {
    return this.#lists.materials.push(material) - 1;
  }

  mesh(...parts: [geometry: BufferGeometry, material?: number][]): number {
    const primitives = parts.map(([geometry, material]) => {
      geometry.computeBoundingBox();
      const range = {
        min: geometry.boundingBox?.min.toArray(),
        max: geometry.boundingBox?.max.toArray(),
      };
      const { position, uv } = geometry.toNonIndexed().attributes;
      const attributes = {
        POSITION: this.accessor("VEC3", position.array, range),
        TEXCOORD_0: this.accessor("VEC2", uv.array),
      };
      return { attributes, material };
    });
    return this.#lists.meshes.push({ primitives }) - 1;
  }

  accessor(type: "VEC2" | "VEC3", numbers: ArrayLike<number>, more: Json = {}): number {
    const bytes = Buffer.from(Float32Array.from(numbers).buffer);
    const view = { buffer: 0, byteOffset: this.#buffer.length, byteLength: bytes.length };
    this.#buffer = Buffer.concat([this.#buffer, bytes]);
    const bufferView = this.#lists.bufferViews.push(view) - 1;
    const count = numbers.length / Number(type.at(-1));
    return (
      this.#lists.accessors.push({ bufferView, type, count, componentType: 5126, ...more }) - 1
    );
  }

  /** One for another node's `children`. */
  child(node: Json): number {
    return this.#lists.nodes.push(node) - 1;
  }

  node(node: Json): void {
    this.#roots.push(this.child(node));
  }

  toBytes(extensions: Json): Uint8Array<ArrayBuffer> {
    const text = Buffer.from(
      JSON.stringify({
        asset: { version: "2.0" },
        extensionsUsed: ["EXT_mesh_gpu_instancing", ...Object.keys(extensions)],
        extensions,
        scenes: Array.from({ length: this.sceneCount }, () => ({ nodes: this.#roots })),
        buffers: [{ byteLength: this.#buffer.length }],
        ...this.#lists,
      }),
    );
    const json = Buffer.concat([text, Buffer.from(" ".repeat(-text.length & 3))]);
    const body = Buffer.concat([
      word(json.length),
      Buffer.from("JSON"),
      json,
      word(this.#buffer.length),
      Buffer.from("BIN\0"),
      this.#buffer,
    ]);
    return new Uint8Array(
      Buffer.concat([Buffer.from("glTF"), word(2), word(12 + body.length), body]),
    );
  }
}

function word(value: number): Uint8Array {
  return new Uint8Array(Uint32Array.of(value).buffer);
}
