import { Box3, FrontSide, InstancedMesh, Matrix4, SkinnedMesh } from "three";
import type { BufferAttribute, BufferGeometry, Camera, Mesh, Object3D } from "three";
import type { Level } from "../level.js";
import type { Match } from "./matching.js";
import { isOccluder } from "./runs.js";
import type { Run } from "./runs.js";

/** A mesh whose points are within this many metres of where they were compiled has not moved. */
const STILL = 0.001;
/** In metres. A box must reach into the cells that its faces only border on. */
const BOX_MARGIN = 0.01;

const scratch = new Matrix4();

/** A mesh of the scene, and how it was when the level was compiled. */
export class LevelMesh {
  readonly mesh: Mesh;
  readonly runs: readonly Run[];
  /** In the level's space. */
  readonly box: Box3;
  /** By the latest view. */
  isListed = false;
  isCulled = false;

  readonly #pose: Matrix4;
  /** The largest coordinate in its own space. */
  readonly #reach: number;
  readonly #geometry: BufferGeometry;
  readonly #revision: number;
  readonly #instanceCount: number;
  /** three.js turns the faces of a mirrored mesh round, but not those of a mirrored instance. */
  readonly #hasMirroredInstance: boolean;
  #isOccluder?: boolean;

  constructor({ mesh, pose, runs }: Match) {
    this.mesh = mesh;
    this.runs = runs;
    this.#pose = pose;
    this.#geometry = mesh.geometry;
    this.#revision = revisionOf(mesh);
    this.#instanceCount = mesh.count;

    const instances = instancesOf(mesh);
    this.#hasMirroredInstance = instances.some((instance) => instance.determinant() < 0);
    if (!mesh.geometry.boundingBox) mesh.geometry.computeBoundingBox();
    const own = new Box3();
    for (const instance of instances)
      own.union(new Box3().copy(mesh.geometry.boundingBox ?? own).applyMatrix4(instance));
    this.#reach = Math.max(...[...own.min, ...own.max].map(Math.abs));
    this.box = own.applyMatrix4(pose).expandByScalar(BOX_MARGIN);
  }

  /** Whether its material shows faces that a view leaves out for facing away. */
  showsBacks(): boolean {
    if (this.runs[0].first.twoSided) return false;
    const { material } = this.mesh;
    return this.#hasMirroredInstance || Array.isArray(material) || material.side !== FrontSide;
  }

  /** That takes a look at each triangle, so it waits until the game changes the mesh. */
  isOccluder(level: Level): boolean {
    return (this.#isOccluder ??= hasOccluder(level, this.runs));
  }

  /** Whether the camera would draw it with the shape and in the place that were compiled. */
  isAsCompiled(root: Object3D, camera: Camera, levelFromWorld: Matrix4): boolean {
    const { mesh } = this;
    return (
      mesh.geometry === this.#geometry &&
      revisionOf(mesh) === this.#revision &&
      mesh.count === this.#instanceCount &&
      !isDeformed(mesh) &&
      isShown(mesh, root, camera) &&
      this.#isAt(scratch.multiplyMatrices(levelFromWorld, mesh.matrixWorld))
    );
  }

  #isAt({ elements }: Matrix4): boolean {
    const compiled = this.#pose.elements;
    let drift = 0;
    for (let i = 0; i < 16; i++)
      drift += Math.abs(elements[i] - compiled[i]) * (i < 12 ? this.#reach : 1);
    return drift < STILL;
  }
}

function hasOccluder(level: Level, runs: readonly Run[]): boolean {
  return runs.some((run) => isOccluder(level, run));
}

function instancesOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [new Matrix4()];
  return Array.from({ length: mesh.count }, (_, index) => mesh.getMatrixAt(index, new Matrix4()));
}

/** It changes when the game edits vertices or instances. */
function revisionOf(mesh: Mesh): number {
  const position = mesh.geometry.attributes.position as BufferAttribute | undefined;
  const edits = (position?.version ?? 0) + (mesh.geometry.index?.version ?? 0);
  return mesh instanceof InstancedMesh ? edits + mesh.instanceMatrix.version : edits;
}

function isDeformed(mesh: Mesh): boolean {
  return mesh instanceof SkinnedMesh || (mesh.morphTargetInfluences?.some(Boolean) ?? false);
}

function isShown(mesh: Mesh, root: Object3D, camera: Camera): boolean {
  if (!mesh.layers.test(camera.layers)) return false;
  if (!Array.isArray(mesh.material) && !mesh.material.visible) return false;
  let node: Object3D | null = mesh;
  while (node && node !== root && node.visible) node = node.parent;
  return node === root;
}
