import { Box3, FrontSide, InstancedMesh, Matrix4, Vector3 } from "three";
import type { Layers, Mesh } from "three";
import { NONE } from "../index.js";
import type { Level } from "../level.js";
import { Hooks } from "./hooks.js";
import type { Listener } from "./hooks.js";
import type { Match } from "./matching.js";
import { canBeHidden, hasOwnShader, isOpaque } from "./materials.js";
import { ShownTriangles } from "./merged-meshes.js";
import type { MergedMesh } from "./merged-meshes.js";
import { FirstShape, isSamePose } from "./mesh-state.js";
import { MovedBox } from "./moved-box.js";
import type { Pass } from "./pass.js";
import { blocksSight } from "./runs.js";
import type { Run } from "./runs.js";
import { instancesOf, PlacedShape } from "./shapes.js";
import { ShownInstances } from "./shown-instances.js";
import type { Views } from "./views.js";

/** In metres. A box must reach into the cells that its faces only border on. */
export const BOX_MARGIN = 0.01;
/** A mesh with fewer triangles, or fewer metres across, is not worth an index of its own. */
const LEAST_MERGED = { triangles: 128, across: 8 };
/** To list triangles costs a view more all over the level, so merged meshes must have this share. */
const LEAST_MERGED_SHARE = 1 / 8;

const pose = new Matrix4();
const movedBox = new MovedBox();

/** A mesh of the scene, how it was when the level was compiled, and how much of it to draw. */
export class LevelMesh implements Listener {
  readonly mesh: Mesh;
  /** One for each instance. */
  readonly runs: readonly Run[];
  readonly hooks: Hooks;
  /** In the level's space. */
  readonly box: Box3;
  readonly triangleCount: number;
  /** How many of its triangles are to be drawn. */
  shownCount: number;
  /** It has the shape, the place and the material with which it hides what is behind it. */
  isIntact = true;

  /** Whether the latest view lists each run. */
  readonly #isListed: Uint8Array;
  readonly #pass: Pass;
  readonly #pose: Matrix4;
  readonly #ownBox = new Box3();
  /** The largest coordinate in its own space. */
  readonly #reach: number;
  readonly #shape: FirstShape;
  /** three.js turns the faces of a mirrored mesh round, but not those of a mirrored instance. */
  readonly #hasMirroredInstance: boolean;
  readonly #instances?: ShownInstances;
  #triangles?: ShownTriangles;
  #blocksSight?: boolean;

  constructor({ mesh, pose, runs }: Match, isListed: Uint8Array, pass: Pass) {
    this.mesh = mesh;
    this.runs = runs;
    this.hooks = Hooks.of(mesh);
    this.triangleCount = this.shownCount = runs.length * (runs[0].end - runs[0].start);
    this.#isListed = isListed;
    this.#pass = pass;
    this.#pose = pose;
    this.#shape = new FirstShape(mesh);
    if (mesh instanceof InstancedMesh && mesh.count === runs.length)
      this.#instances = new ShownInstances(mesh as InstancedMesh);

    const instances = instancesOf(mesh);
    this.#hasMirroredInstance = instances.some((instance) => instance.determinant() < 0);
    if (!mesh.geometry.boundingBox) mesh.geometry.computeBoundingBox();
    const own = this.#ownBox;
    for (const instance of instances)
      own.union(new Box3().copy(mesh.geometry.boundingBox ?? own).applyMatrix4(instance));
    this.#reach = Math.max(...[...own.min, ...own.max].map(Math.abs));
    this.box = own.clone().applyMatrix4(pose).expandByScalar(BOX_MARGIN);
  }

  /** Whether it stands still, and is large enough to gain by being culled triangle by triangle. */
  isMerged(): boolean {
    return (
      this.triangleCount >= LEAST_MERGED.triangles &&
      this.box.getSize(new Vector3()).length() >= LEAST_MERGED.across &&
      !(this.mesh instanceof InstancedMesh) &&
      this.runs[0].first.part === NONE
    );
  }

  /** From now on it is culled triangle by triangle, unless its triangles are not the level's. */
  divide(level: Level): MergedMesh | null {
    const [run] = this.runs;
    const numbers = new PlacedShape(this.mesh.geometry, this.#pose).numbersOf(level, run);
    if (!numbers) return null;
    this.#triangles = new ShownTriangles(this.mesh.geometry, numbers.length);
    return { run, numbers, shown: this.#triangles };
  }

  /** That takes a look at each triangle, so it waits until the game changes the mesh. */
  blocksSight(level: Level): boolean {
    return (this.#blocksSight ??= anyBlocksSight(level, this.runs));
  }

  /** Sets `shownCount` and `isIntact`. What the game has changed is drawn whole. */
  judge(views: Views, levelFromWorld: Matrix4, isShown: boolean): void {
    const { mesh } = this;
    const { material } = mesh;
    const { twoSided, part } = this.runs[0].first;
    this.shownCount = this.triangleCount;
    this.isIntact = false;
    if (!isShown || Array.isArray(material) || !this.#shape.isKept()) return;

    pose.multiplyMatrices(levelFromWorld, mesh.matrixWorld);
    const isStill = isSamePose(pose, this.#pose, this.#reach);
    this.isIntact = isStill && isOpaque(material, twoSided);
    if (!mesh.frustumCulled || !canBeHidden(material)) return;

    // A view leaves out the faces that look away.
    const showsBacks =
      !twoSided &&
      (this.#hasMirroredInstance || material.side !== FrontSide || isWireframe(material));
    if (part !== NONE) {
      if (!views.mayInclude(movedBox.set(this.#ownBox, pose, BOX_MARGIN))) this.shownCount = 0;
    } else if (!isStill || (showsBacks && views.mayInclude(this.box))) {
      return;
    } else if (this.#triangles && !isWireframe(material)) {
      this.shownCount = this.#triangles.count;
    } else if (!this.#isListed.includes(1)) {
      this.shownCount = 0;
    } else if (this.#instances?.canSort() && !hasOwnShader(material)) {
      this.#instances.write(this.#isListed);
      this.shownCount = this.#instances.count * (this.runs[0].end - this.runs[0].start);
    }
  }

  /** Call it as a culled render begins. Returns whether the mesh has new matrices to upload. */
  sortInstances(): boolean {
    if (!this.#instances || !this.#isPartlyShown()) return false;
    this.#instances.sort();
    return true;
  }

  /** Gives the mesh back all that is its own. */
  restore(): void {
    this.after();
    this.#instances?.unsort();
  }

  skips(layers: Layers): boolean {
    const pass = this.#pass;
    if (this.shownCount > 0 || !pass.isCulled || !pass.owns(layers)) return false;
    // The renderer asks again just before it draws, which is after the shadow maps.
    return !(pass.awaitsShadows && (this.mesh.castShadow || this.mesh.receiveShadow));
  }

  before(): void {
    if (!this.#pass.isCulled) return;
    this.#pass.awaitsShadows = false;
    if (!this.#pass.canSwap || !this.#isPartlyShown()) return;
    this.#triangles?.swapIn();
    this.#instances?.swapIn();
  }

  after(): void {
    this.#triangles?.swapOut();
    this.#instances?.swapOut();
  }

  #isPartlyShown(): boolean {
    return this.shownCount > 0 && this.shownCount < this.triangleCount;
  }
}

/** Divides the merged ones among a level's meshes, if that pays. */
export function divideMerged(level: Level, meshes: readonly LevelMesh[]): MergedMesh[] {
  const total = (some: readonly LevelMesh[]) =>
    some.reduce((sum, { triangleCount }) => sum + triangleCount, 0);
  const merged = meshes.filter((each) => each.isMerged());
  if (level.info.contents !== "all" || total(merged) < LEAST_MERGED_SHARE * total(meshes))
    return [];
  return merged.flatMap((each) => each.divide(level) ?? []);
}

function isWireframe(material: object): boolean {
  return "wireframe" in material && material.wireframe === true;
}

function anyBlocksSight(level: Level, runs: readonly Run[]): boolean {
  return runs.some((run) => blocksSight(level, run));
}
