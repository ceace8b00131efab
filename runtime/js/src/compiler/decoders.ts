// Draco's and meshoptimizer's own decoders, as the imports of compiler/import/decoders/javascript.cpp.
import type { Attribute, DataType, DecoderModule, Mesh } from "draco3d";
import createDraco from "draco3dgltf/draco_decoder_gltf_nodejs.js";
import dracoBinary from "draco3dgltf/draco_decoder_gltf.wasm";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import type { Memory } from "./program.js";

const MESHOPT_MODES = ["ATTRIBUTES", "TRIANGLES", "INDICES"];
const MESHOPT_FILTERS = ["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"];

interface ArrayType {
  new (buffer: ArrayBufferLike, offset: number, count: number): ArrayLike<number>;
  BYTES_PER_ELEMENT: number;
}

/** Draco's published types leave these out. */
type StoredAttribute = Attribute & { ptr: number; data_type(): DataType };

function dracoImports(draco: DecoderModule, memory: Memory): WebAssembly.ModuleImports {
  const decoder = new draco.Decoder();
  const arrayTypes = new Map<DataType, ArrayType>([
    [draco.DT_INT8, Int8Array],
    [draco.DT_UINT8, Uint8Array],
    [draco.DT_INT16, Int16Array],
    [draco.DT_UINT16, Uint16Array],
    [draco.DT_INT32, Int32Array],
    [draco.DT_UINT32, Uint32Array],
    [draco.DT_FLOAT32, Float32Array],
  ]);
  // A handle is an index here, and 0 is none.
  const meshes = new Array<Mesh>(1);
  const attributeOf = (handle: number, id: number) =>
    decoder.GetAttributeByUniqueId(meshes[handle], id) as StoredAttribute;

  /** Has Draco fill a block of its own memory, and copies that to the program's as doubles. */
  function copy(
    type: ArrayType,
    count: number,
    target: number,
    fill: (size: number, block: number) => unknown,
  ): boolean {
    const size = count * type.BYTES_PER_ELEMENT;
    const block = draco._malloc(size);
    const isFilled = block !== 0 && fill(size, block) !== false;
    if (isFilled) memory.doubles(target, count).set(new type(draco.HEAPU8.buffer, block, count));
    draco._free(block);
    return isFilled;
  }

  return {
    openDraco(bytes: number, size: number, error: number, room: number): number {
      const buffer = new draco.DecoderBuffer();
      buffer.Init(new Int8Array(memory.bytes(bytes, size)), size);
      const mesh = new draco.Mesh();
      const status = decoder.DecodeBufferToMesh(buffer, mesh);
      draco.destroy(buffer);
      if (status.ok()) return meshes.push(mesh) - 1;
      new TextEncoder().encodeInto(status.error_msg(), memory.bytes(error, room - 1));
      draco.destroy(mesh);
      return 0;
    },
    closeDraco(handle: number): void {
      draco.destroy(meshes[handle]);
    },
    countDracoFaces: (handle: number) => meshes[handle].num_faces(),
    countDracoPoints: (handle: number) => meshes[handle].num_points(),
    readDracoIndices: (handle: number, target: number) =>
      copy(Uint32Array, 3 * meshes[handle].num_faces(), target, (size, block) => {
        decoder.GetTrianglesUInt32Array(meshes[handle], size, block);
      }),
    dracoAttributeWidth(handle: number, id: number): number {
      const attribute = attributeOf(handle, id);
      return attribute.ptr === 0 ? 0 : attribute.num_components();
    },
    readDracoAttribute(handle: number, id: number, target: number): boolean {
      const [mesh, attribute] = [meshes[handle], attributeOf(handle, id)];
      const stored = attribute.data_type();
      const type = arrayTypes.get(stored);
      const count = mesh.num_points() * attribute.num_components();
      const fill = decoder.GetAttributeDataArrayForAllPoints.bind(decoder, mesh, attribute, stored);
      return !!type && copy(type, count, target, fill);
    },
  };
}

function meshoptImports(memory: Memory): WebAssembly.ModuleImports {
  return {
    readMeshopt(...[mode, filter, count, stride, bytes, size, decoded]: number[]): boolean {
      try {
        MeshoptDecoder.decodeGltfBuffer(
          memory.bytes(decoded, count * stride),
          count,
          stride,
          memory.bytes(bytes, size),
          MESHOPT_MODES[mode],
          MESHOPT_FILTERS[filter],
        );
        return true;
      } catch {
        return false;
      }
    },
  };
}

export async function loadDecoders(memory: Memory): Promise<WebAssembly.ModuleImports> {
  const [draco] = await Promise.all([
    createDraco({ wasmBinary: dracoBinary }),
    MeshoptDecoder.ready,
  ]);
  return { ...dracoImports(draco, memory), ...meshoptImports(memory) };
}
