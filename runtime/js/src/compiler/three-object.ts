// Describes a three.js object as a glTF. It imports only types, so other pages need no three.js.
import type { BatchedMesh, InstancedMesh, LOD, Material, Mesh, Object3D } from "three";
import { BackSide, coversPixels, DoubleSide } from "../three/materials.js";
import { CompileError } from "./compile-error.js";
import { GltfBuilder } from "./gltf-builder.js";
import type { Gltf } from "./gltf-builder.js";

/** Any Object3D of three.js. */
export interface ThreeObject {
  readonly isObject3D: true;
}

/** Some of a geometry's corners. */
interface Range {
  start: number;
  count: number;
}

/** These have no surface, and are no markers either. */
const UNPLACED = ["isBone", "isCamera", "isLine", "isLineSegments2", "isPoints", "isSprite"];
const HIDDEN = { KHR_node_visibility: { visible: false } };

/** The values that a file could hold. GLTFLoader keeps a node's name among them. */
function propertiesOf({ userData }: Object3D | Material): Record<string, unknown> {
  const isPlain = (value: unknown) => ["string", "number", "boolean"].includes(typeof value);
  return Object.fromEntries(
    Object.entries(userData).filter(
      ([key, value]) => key !== "name" && [value].flat().every(isPlain),
    ),
  );
}

function isDeformed(node: Object3D): boolean {
  return "isSkinnedMesh" in node || !!(node as Partial<Mesh>).morphTargetInfluences?.length;
}

function refusal({ name, type }: Object3D, cause: string): CompileError {
  const remedy = 'set its userData.warren_kind to "ignored", or use an InstancedMesh';
  return new CompileError(`"${name || type}": ${cause}; ${remedy}`);
}

/** Each instance of a BatchedMesh, with the corners that it draws. */
function* instancesInBatch(batch: BatchedMesh): Generator<[number, Range]> {
  if (!("validateInstanceId" in (batch as object)))
    throw refusal(batch, "this three.js is too old to say what a BatchedMesh holds");
  for (let id = 0; id < batch.maxInstanceCount; id++) {
    let isShown = false;
    try {
      isShown = batch.getVisibleAt(id);
    } catch {
      // three.js has no other way to say that an instance was deleted.
    }
    const range = isShown && batch.getGeometryRangeAt(batch.getGeometryIdAt(id));
    if (range) yield [id, range];
  }
}

class Describer {
  readonly gltf = new GltfBuilder();
  readonly #materials = new Map<Material, number>();
  /** By the geometry, or by the mesh if that deforms it. */
  readonly #positions = new Map<object, number>();
  readonly #indices = new Map<string, number>();

  /** `rank` is the node's place among the levels of an LOD. */
  addNode(node: Object3D, matrix: readonly number[], rank = -1, isIgnored = false): number {
    // One level of detail stands for all, as with the names that game engines give them.
    const extras = { ...(rank > 0 && { warren_kind: "decoration" }), ...propertiesOf(node) };
    isIgnored = "warren_kind" in extras ? extras.warren_kind === "ignored" : isIgnored;
    const isPlaced = !UNPLACED.some((flag) => flag in node);
    const name = isPlaced ? String(node.userData.name ?? node.name) : "";
    const { mesh, instances = [] } =
      isPlaced && "isMesh" in node ? this.#addShape(node as Mesh, name, extras, isIgnored) : {};

    const levels = "isLOD" in node ? (node as LOD).levels.map(({ object }) => object) : [];
    const children = node.children.map((child) =>
      this.addNode(child, child.matrix.elements, levels.indexOf(child), isIgnored),
    );
    // What may vanish or change its shape becomes a part, which hides nothing.
    const mayChange = (!node.visible && rank < 0) || isDeformed(node);
    return this.gltf.add("nodes", {
      name,
      matrix,
      mesh,
      // A node that only holds instances would be a marker if it had their properties.
      extras: instances.length > 0 ? undefined : extras,
      children: [...instances, ...children],
      extensions: mayChange ? HIDDEN : undefined,
    });
  }

  /** Adds the node's own mesh, or else a node for each of its instances. */
  #addShape(
    node: Mesh,
    name: string,
    extras: object,
    isIgnored: boolean,
  ): { mesh?: number; instances?: number[] } {
    const matrix = node.matrix.clone();
    const place = (id: number, mesh?: number) => {
      (node as InstancedMesh | BatchedMesh).getMatrixAt(id, matrix);
      return this.gltf.add("nodes", { name, matrix: matrix.toArray(), mesh, extras });
    };
    if ("isInstancedBufferGeometry" in node.geometry && !isIgnored)
      throw refusal(node, "only its shader knows where its instances are");
    if ("isBatchedMesh" in node) {
      const batched = isIgnored ? [] : [...instancesInBatch(node as BatchedMesh)];
      return { instances: batched.map(([id, range]) => place(id, this.#addMesh(node, range))) };
    }
    const mesh = this.#addMesh(node, node.geometry.drawRange);
    if (!("isInstancedMesh" in node)) return { mesh };
    const { count } = node as InstancedMesh;
    return { instances: Array.from({ length: count }, (_, id) => place(id, mesh)) };
  }

  /** It has a primitive for each material, as the renderer has a draw call. */
  #addMesh(mesh: Mesh, drawn: Range): number | undefined {
    const { geometry, material } = mesh;
    if (!geometry.hasAttribute("position")) return undefined;
    const corners = (geometry.index ?? geometry.getAttribute("position")).count;
    const groups = Array.isArray(material)
      ? geometry.groups.map((group) => ({ ...group, own: material.at(group.materialIndex ?? 0) }))
      : [{ start: 0, count: corners, own: material }];
    const primitives = groups.flatMap(({ own, ...group }) => {
      const start = Math.max(group.start, drawn.start);
      const end = Math.min(group.start + group.count, drawn.start + drawn.count, corners);
      const count = 3 * Math.floor((end - start) / 3);
      if (!own || count <= 0) return [];
      return {
        attributes: { POSITION: this.#addPositions(mesh) },
        indices: this.#addIndices(mesh, { start, count }, own.side === BackSide),
        material: this.#addMaterial(own),
      };
    });
    return primitives.length > 0 ? this.gltf.add("meshes", { primitives }) : undefined;
  }

  #addPositions(mesh: Mesh): number {
    return once(this.#positions, isDeformed(mesh) ? mesh : mesh.geometry, () => {
      const positions = new Float32Array(3 * mesh.geometry.getAttribute("position").count);
      const point = mesh.position.clone();
      for (let vertex = 0; 3 * vertex < positions.length; vertex++)
        mesh.getVertexPosition(vertex, point).toArray(positions, 3 * vertex);
      return this.gltf.addAccessor(positions);
    });
  }

  #addIndices({ geometry }: Mesh, { start, count }: Range, isReversed: boolean): number {
    return once(this.#indices, [geometry.id, start, count, isReversed].join(), () => {
      const indices = new Uint32Array(count);
      for (let i = 0; i < count; i++) {
        const corner = start + (isReversed ? i + 2 - 2 * (i % 3) : i);
        indices[i] = geometry.index?.getX(corner) ?? corner;
      }
      return this.gltf.addAccessor(indices);
    });
  }

  #addMaterial(material: Material): number {
    return once(this.#materials, material, () =>
      this.gltf.add("materials", {
        name: material.name,
        alphaMode: coversPixels(material) ? "OPAQUE" : "BLEND",
        doubleSided: material.side === DoubleSide,
        extras: propertiesOf(material),
      }),
    );
  }
}

function once<Key>(known: Map<Key, number>, key: Key, add: () => number): number {
  const index = known.get(key) ?? add();
  known.set(key, index);
  return index;
}

/** @internal */
export function gltfOfObject(object: ThreeObject): Gltf {
  const root = object as unknown as Object3D;
  root.updateWorldMatrix(true, true);
  const describer = new Describer();
  return describer.gltf.finish("(object)", describer.addNode(root, root.matrixWorld.elements));
}
