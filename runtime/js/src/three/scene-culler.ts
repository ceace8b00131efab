import { Matrix4 } from "three";
import type { Camera, Mesh, Object3D } from "three";
import type { Box } from "../geometry.js";
import type { Level } from "../level.js";
import type { SurfaceKind } from "../triangle.js";
import { VisibleSet } from "../visible-set.js";
import { CameraFrustum, depthRangeOf } from "./camera-frustum.js";
import { LevelMesh } from "./level-mesh.js";
import { levelFromGltf, matchMeshes } from "./matching.js";
import type { CompileSettings, LoadedGltf, Match } from "./matching.js";
import { MovedBox } from "./moved-box.js";

const NEVER_DRAWN: readonly SurfaceKind[] = ["clip", "occluder", "volume", "ignored"];

/**
 * Keeps three.js from drawing the meshes of a level that a camera cannot see.
 *
 * It joins each mesh's frustum test, and answers only for the frustum of the latest update(). So
 * shadow maps, other cameras and raycasts still meet every mesh, and `visible` stays the game's.
 */
export class SceneCuller {
  /** While it is false, three.js culls by the frustum alone. */
  enabled = true;
  /** The latest view, in the level's space. It takes every wall to be where it was compiled. */
  readonly view: VisibleSet;
  /** The meshes of each door, by its index in Level.doors. They are the game's to move or hide. */
  readonly doors: readonly (readonly Mesh[])[];

  readonly #level: Level;
  readonly #root: Object3D;
  readonly #rootFromLevel: Matrix4;
  readonly #meshes: LevelMesh[] = [];
  readonly #byMesh = new Map<Object3D, LevelMesh>();
  /** By the level's object, and then by its primitive. */
  readonly #byPrimitive: (LevelMesh | undefined)[][];
  readonly #undo: (() => void)[] = [];
  readonly #frustum = new CameraFrustum();
  readonly #projection = new Matrix4();
  readonly #levelFromWorld = new Matrix4();
  readonly #box = new MovedBox();
  /** Sight may pass where the game has taken a wall away, so the view says nothing. */
  #isBreached = false;

  /**
   * `gltf` is what GLTFLoader made of the file that the level was compiled from. It rejects if they
   * differ, so call it before changing any geometry. Meshes of the undrawn kinds are hidden at
   * once, by taking them off every layer.
   */
  static async create(
    level: Level,
    gltf: LoadedGltf,
    settings: CompileSettings = {},
  ): Promise<SceneCuller> {
    const matches = await matchMeshes(level, gltf, settings);
    return new SceneCuller(level, gltf.scene, levelFromGltf(level, settings).invert(), matches);
  }

  private constructor(level: Level, root: Object3D, rootFromLevel: Matrix4, matches: Match[]) {
    this.view = new VisibleSet(level, { grain: "primitives" });
    this.#level = level;
    this.#root = root;
    this.#rootFromLevel = rootFromLevel;
    this.#byPrimitive = level.objects.map(() => []);
    const doors = level.doors.map(() => new Set<Mesh>());
    for (const match of matches) {
      const { kind } = match.runs[0].first;
      if (NEVER_DRAWN.includes(kind)) this.#hide(match.mesh);
      else if (kind !== "door") this.#adopt(new LevelMesh(match));
      else for (const { first } of match.runs) doors[first.door].add(match.mesh);
    }
    this.doors = doors.map((meshes) => [...meshes]);
  }

  /** Call it before each render, once the camera, the doors and the scene's nodes have moved. */
  update(camera: Camera): void {
    this.#root.updateWorldMatrix(true, true);
    camera.updateWorldMatrix(true, false);
    const projection = this.#projection.multiplyMatrices(
      camera.projectionMatrix,
      camera.matrixWorldInverse,
    );
    this.#frustum.set(projection, depthRangeOf(camera));
    const worldFromLevel = this.#levelFromWorld.multiplyMatrices(
      this.#root.matrixWorld,
      this.#rootFromLevel,
    );
    this.view.gatherView(projection.multiply(worldFromLevel).elements, depthRangeOf(camera));
    worldFromLevel.invert();

    const { primitives } = this.view;
    for (let i = 0; i < primitives.length; i++) {
      const { object, primitive } = primitives.get(i);
      const listed = this.#byPrimitive[object].at(primitive);
      if (listed) listed.isListed = true;
    }
    this.#isBreached = false;
    for (let i = 0; i < this.#meshes.length; i++) this.#judge(this.#meshes[i], camera);
  }

  /** Whether the camera of the latest update() skips this mesh. */
  isCulled(mesh: Object3D): boolean {
    return this.enabled && !this.#isBreached && (this.#byMesh.get(mesh)?.isCulled ?? false);
  }

  /** Whether that camera may see something of the game's own within a box, in world space. */
  mayShow(box: Box): boolean {
    if (!this.enabled || this.#isBreached) return true;
    return this.view.mayInclude(this.#box.set(box, this.#levelFromWorld));
  }

  /** Leaves the scene as it was found. The level stays open. */
  dispose(): void {
    for (const undo of this.#undo.splice(0)) undo();
    this.#byMesh.clear();
    this.view.dispose();
  }

  #judge(each: LevelMesh, camera: Camera): void {
    const { view } = this;
    if (each.isAsCompiled(this.#root, camera, this.#levelFromWorld)) {
      each.isCulled = !each.isListed && !(each.showsBacks() && view.mayInclude(each.box));
    } else {
      each.isCulled = false;
      this.#isBreached ||= view.mayInclude(each.box) && each.isOccluder(this.#level);
    }
    each.isListed = false;
  }

  #adopt(each: LevelMesh): void {
    const { mesh, runs } = each;
    this.#meshes.push(each);
    this.#byMesh.set(mesh, each);
    for (const { first } of runs) this.#byPrimitive[first.object][first.primitive] = each;

    const ownTest = mesh.intersectsFrustum.bind(mesh);
    mesh.intersectsFrustum = (frustum) =>
      !(this.isCulled(mesh) && this.#frustum.matches(frustum)) && ownTest(frustum);
    this.#undo.push(() => (mesh.intersectsFrustum = ownTest));
  }

  #hide({ layers }: Mesh): void {
    const { mask } = layers;
    layers.disableAll();
    this.#undo.push(() => (layers.mask = mask));
  }
}
