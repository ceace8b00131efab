import { CompileError } from "./compile-error.js";
import { GltfBuilder } from "./gltf-builder.js";
import type { Gltf } from "./gltf-builder.js";

/** Solid triangles, whose corners run counter-clockwise as seen from the front. */
export interface Triangles {
  /** The x, y and z of each vertex, in metres with Y up. They are rounded to floats. */
  positions: ArrayLike<number>;
  /** Three for each triangle. Without them, every three vertices are a triangle. */
  indices?: ArrayLike<number>;
}

/** @internal */
export function gltfOfTriangles({ positions, indices }: Triangles): Gltf {
  const vertices = positions.length / 3;
  if (!Number.isInteger(vertices))
    throw new CompileError(`positions has ${positions.length} numbers, and a vertex takes 3`);
  const corners = indices?.length ?? vertices;
  if (corners === 0 || corners % 3 !== 0)
    throw new CompileError(`there are ${corners} corners, and a triangle takes 3`);
  const checked = (index: number) => {
    if (Number.isInteger(index) && index >= 0 && index < vertices) return index;
    throw new CompileError(`the index ${index} is none of the ${vertices} vertices`);
  };

  const gltf = new GltfBuilder();
  const primitive = {
    attributes: { POSITION: gltf.addAccessor(Float32Array.from(positions)) },
    indices: indices && gltf.addAccessor(Uint32Array.from(indices, checked)),
  };
  const mesh = gltf.add("meshes", { primitives: [primitive] });
  return gltf.finish("(triangles)", gltf.add("nodes", { name: "level", mesh }));
}
