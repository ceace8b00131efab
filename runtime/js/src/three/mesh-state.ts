// Notices what the game has done to a mesh.
import { InstancedMesh, LOD, SkinnedMesh } from "three";
import type { BufferGeometry, Camera, Matrix4, Mesh, Object3D } from "three";

/** A mesh whose points are within this many metres of where they were has not moved. */
const STILL = 0.001;

/** `reach` is the largest coordinate of the points that the matrices place. */
export function isSamePose(a: Matrix4, b: Matrix4, reach: number): boolean {
  let drift = 0;
  for (let i = 0; i < 16; i++)
    drift += Math.abs(a.elements[i] - b.elements[i]) * (i < 12 ? reach : 1);
  return drift < STILL;
}

/** Whether a camera's render of `top` reaches all of a node. */
export function isShown(node: Object3D, top: Object3D, camera: Camera): boolean {
  const { parent } = node;
  if (parent ? !isShown(parent, top, camera) : node !== top) return false;
  // The renderer would choose a level of detail only after the culler has looked.
  if (parent instanceof LOD && parent.autoUpdate) parent.update(camera);
  return node.visible && !("isClippingGroup" in node);
}

/** The shape that a mesh had when the culler was made. */
export class FirstShape {
  readonly #mesh: Mesh;
  readonly #geometry: BufferGeometry;
  readonly #position: BufferGeometry["attributes"][string];
  readonly #index: BufferGeometry["index"];
  readonly #instances?: InstancedMesh["instanceMatrix"];
  readonly #instanceCount: number;
  readonly #edits: number;

  constructor(mesh: Mesh) {
    this.#mesh = mesh;
    this.#geometry = mesh.geometry;
    this.#position = mesh.geometry.attributes.position;
    this.#index = mesh.geometry.index;
    if (mesh instanceof InstancedMesh) this.#instances = mesh.instanceMatrix;
    this.#instanceCount = mesh.count;
    this.#edits = this.#countEdits();
  }

  isKept(): boolean {
    const mesh = this.#mesh;
    const { attributes, index, drawRange } = mesh.geometry;
    return (
      mesh.geometry === this.#geometry &&
      attributes.position === this.#position &&
      index === this.#index &&
      drawRange.start === 0 &&
      drawRange.count >= (index ?? this.#position).count &&
      (mesh as Partial<InstancedMesh>).instanceMatrix === this.#instances &&
      mesh.count === this.#instanceCount &&
      this.#countEdits() === this.#edits &&
      !(mesh instanceof SkinnedMesh) &&
      !mesh.morphTargetInfluences?.some(Boolean)
    );
  }

  #countEdits(): number {
    const { version } = "data" in this.#position ? this.#position.data : this.#position;
    return version + (this.#index?.version ?? 0) + (this.#instances?.version ?? 0);
  }
}
