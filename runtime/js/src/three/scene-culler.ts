import { Box3, Matrix4, Vector3 } from "three";
import type { Camera, Mesh, Object3D, Scene, WebGLRenderer } from "three";
import { NONE } from "../index.js";
import type { Box } from "../geometry.js";
import type { Level } from "../level.js";
import type { SurfaceKind } from "../triangle.js";
import type { VisibleSet } from "../visible-set.js";
import { hide, Hooks } from "./hooks.js";
import type { Listener } from "./hooks.js";
import { BOX_MARGIN, divideMerged, LevelMesh } from "./level-mesh.js";
import { ListedRuns } from "./listed-runs.js";
import { levelFromGltf, matchByIndex, topOf } from "./matching.js";
import type { CompileSettings, LoadedGltf, Match } from "./matching.js";
import { MergedMeshes } from "./merged-meshes.js";
import { isShown } from "./mesh-state.js";
import { MovedBox } from "./moved-box.js";
import { PartFollower } from "./part-follower.js";
import { eyesOf, Pass } from "./pass.js";
import { blocksSight, findRuns } from "./runs.js";
import type { Run } from "./runs.js";
import { matchInEitherSpace } from "./shape-matching.js";
import { instancesOf } from "./shapes.js";
import { CullerStatus, IDLE } from "./status.js";
import { Views } from "./views.js";

const NEVER_DRAWN: readonly SurfaceKind[] = ["clip", "occluder", "volume", "ignored"];

/**
 * Keeps three.js from drawing the meshes, instances and triangles of a level that a camera cannot
 * see. It acts only while the camera of the latest update() renders the scene. So shadow maps, other
 * cameras and raycasts meet everything, and `visible` stays the game's.
 */
export class SceneCuller {
  /** While it is false, three.js culls by the frustum alone. */
  enabled = true;
  /** The latest view, in the level's space. It takes every wall to be where it was compiled. */
  readonly view: VisibleSet;
  /** The meshes of each door, by its index in Level.doors. They are the game's to move or hide. */
  readonly doors: readonly (readonly Mesh[])[];

  readonly #status = new CullerStatus();
  readonly #level: Level;
  readonly #root: Object3D;
  readonly #rootFromLevel: Matrix4;
  readonly #meshes: LevelMesh[] = [];
  readonly #byMesh = new Map<Object3D, LevelMesh>();
  readonly #listed: ListedRuns;
  readonly #merged?: MergedMeshes;
  readonly #followers: PartFollower[] = [];
  /** The walls that no mesh was found for. */
  readonly #missing: { object: number; box: Box3 }[];
  readonly #undo: (() => void)[] = [];
  readonly #views: Views;
  readonly #pass = new Pass();
  readonly #worldFromLevel = new Matrix4();
  readonly #levelFromWorld = new Matrix4();
  readonly #box = new MovedBox();
  readonly #listener: Listener = { before: this.#begin.bind(this), after: this.#end.bind(this) };
  /** What the renderer is given: the node that the level's meshes are all under. */
  #top: Object3D;
  #camera: Camera | null = null;
  /** The meshes have been judged since the latest update(). */
  #isJudged = false;
  #hasSorted = false;
  /** Sight may pass where the game has taken a wall away, so the view says nothing. */
  #isBreached = false;

  /**
   * `source` is what GLTFLoader made of the file that the level was compiled from, and it rejects if
   * they differ. Or it is a node that stands for that file's scene, such as a clone or a group that
   * gltfjsx wrote, or the object that compile() was given. Its meshes are then known by their shapes
   * and places. Meshes of the undrawn kinds are hidden at once, by taking them off every layer.
   */
  static async create(
    level: Level,
    source: LoadedGltf | Object3D,
    settings: CompileSettings = {},
  ): Promise<SceneCuller> {
    const runs = findRuns(level, settings.file ?? 0);
    const fromFile = levelFromGltf(level, settings);
    const root = "parser" in source ? source.scene : source;
    const { matches, toLevel } =
      "parser" in source
        ? { matches: await matchByIndex(level, runs, source, fromFile), toLevel: fromFile }
        : matchInEitherSpace(level, runs, source, fromFile);
    if (matches.length === 0)
      throw new Error(
        "the level has nothing from this glTF: compile it from that file, " +
          "give the scale and the up that it was compiled with, or wait until its meshes are there",
      );
    return new SceneCuller(level, root, toLevel.invert(), runs, matches);
  }

  private constructor(
    level: Level,
    root: Object3D,
    rootFromLevel: Matrix4,
    runs: readonly Run[],
    matches: readonly Match[],
  ) {
    this.#level = level;
    this.#root = this.#top = root;
    this.#rootFromLevel = rootFromLevel;
    this.#listed = new ListedRuns(level, runs.length);
    const doors = level.doors.map(() => new Set<Mesh>());
    for (const match of matches) {
      const { kind } = match.runs[0].first;
      if (NEVER_DRAWN.includes(kind)) this.#undo.push(hide(match.mesh));
      else if (kind !== "door") this.#adopt(match);
      else for (const { first } of match.runs) doors[first.door].add(match.mesh);
      const instances = instancesOf(match.mesh);
      for (const [i, { first }] of match.runs.entries())
        if (first.part !== NONE && instances.length === match.runs.length)
          this.#followers.push(
            new PartFollower(match.mesh, i, instances[i].premultiply(match.pose), first.part),
          );
    }
    this.doors = doors.map((meshes) => [...meshes]);

    const found = new Set(matches.flatMap((match) => match.runs));
    this.#missing = runs
      .filter((run) => !found.has(run) && blocksSight(level, run))
      .map(({ first: { object } }) => {
        const { min, max } = level.objects[object].bounds;
        const box = new Box3(new Vector3().copy(min), new Vector3().copy(max));
        return { object, box: box.expandByScalar(BOX_MARGIN) };
      });

    const merged = divideMerged(level, this.#meshes);
    if (merged.length > 0) this.#merged = new MergedMeshes(level, merged);
    this.#views = new Views(level, { grain: this.#merged ? "triangles" : "primitives" });
    this.view = this.#views.sets[0];
  }

  /** How much the latest update() or render culled, or why nothing. */
  get status(): CullerStatus {
    this.#judgeIfDue();
    return this.#status;
  }

  /** Call it before each render, once the camera, the doors and the scene's nodes have moved. */
  update(camera: Camera): void {
    // A render that threw has not ended.
    if (this.#pass.camera) this.#restore();
    this.#pass.depth = 0;
    this.#findTop();
    this.#root.updateWorldMatrix(true, false);
    if (!eyesOf(camera)) camera.updateWorldMatrix(true, false);
    this.#camera = camera;
    this.#views.forget();
    this.#look(camera);
    this.#isJudged = false;
    this.#status.countUpdate("isScene" in this.#top);
  }

  /** Whether the camera of the latest update() is to skip all of this mesh. */
  isCulled(mesh: Object3D): boolean {
    this.#judgeIfDue();
    return this.enabled && !this.#isBreached && this.#byMesh.get(mesh)?.shownCount === 0;
  }

  /** Whether that camera may see something of the game's own within a box, in world space. */
  mayShow(box: Box): boolean {
    this.#judgeIfDue();
    if (!this.enabled || this.#isBreached) return true;
    return this.#views.mayInclude(this.#box.set(box, this.#levelFromWorld));
  }

  /** Leaves the scene to draw as it did. The level stays open. */
  dispose(): void {
    this.#restore();
    Hooks.of(this.#top).remove(this.#listener);
    for (const undo of this.#undo.splice(0)) undo();
    this.#byMesh.clear();
    for (const set of this.#views.sets) set.dispose();
  }

  #adopt(match: Match): void {
    const each = new LevelMesh(match, this.#listed.add(match.runs), this.#pass);
    const { mesh, hooks } = each;
    this.#meshes.push(each);
    this.#byMesh.set(mesh, each);
    hooks.add(each);
    this.#undo.push(hooks.remove.bind(hooks, each));
  }

  /** The game may have moved the nodes out of the root, and left that behind. */
  #findTop(): void {
    let top = topOf(this.#root);
    for (let i = 0; i < this.#meshes.length && !("isScene" in top); i++) {
      const other = topOf(this.#meshes[i].mesh);
      if ("isScene" in other) top = other;
    }
    if (top !== this.#top || !this.#camera) {
      Hooks.of(this.#top).remove(this.#listener);
      this.#top = top;
      if ("isScene" in top) Hooks.of(top).add(this.#listener);
    }
    if ("isScene" in top) Hooks.of(top).renew();
  }

  /** A render looks again, since the game or a pass may have changed things since update(). */
  #begin(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    if (++this.#pass.depth > 1 || !this.view.isOpen) return;
    const isHeadset = !!eyesOf(camera) && renderer.xr.isPresenting;
    // A pass with one material for all, such as an outline's, may want what is behind walls.
    if ((camera !== this.#camera && !isHeadset) || scene.overrideMaterial) return;
    const status = this.#status;
    status.countRender();
    this.#isJudged = false;
    if (!this.enabled) return;
    this.#look(camera);
    this.#judge(camera);
    if ((renderer as Partial<WebGLRenderer>).clippingPlanes?.length) status.rest(IDLE.clipped);
    if (status.idle !== null) return;

    this.#pass.cull(renderer, camera);
    for (let i = 0; this.#pass.canSwap && i < this.#meshes.length; i++)
      if (this.#meshes[i].sortInstances()) this.#hasSorted = true;
    // three.js uploads a mesh's matrices once for each value of this counter. Older releases
    // advance it in the midst of a render, and would take the other matrices for these.
    if (this.#hasSorted) renderer.info.render.frame++;
  }

  #end(renderer: WebGLRenderer): void {
    if (this.#pass.depth === 0 || --this.#pass.depth > 0 || !this.#pass.camera) return;
    if (this.#hasSorted) renderer.info.render.frame++;
    this.#restore();
  }

  #restore(): void {
    this.#pass.camera = null;
    this.#hasSorted = false;
    for (let i = 0; i < this.#meshes.length; i++) this.#meshes[i].restore();
  }

  /** Finds what the camera may see of the level as it was compiled. */
  #look(camera: Camera): void {
    this.#worldFromLevel.multiplyMatrices(this.#root.matrixWorld, this.#rootFromLevel);
    this.#levelFromWorld.copy(this.#worldFromLevel).invert();
    this.#followParts(camera);
    if (!this.#views.gather(camera, this.#worldFromLevel)) return;

    this.#listed.clear();
    for (let eye = 0; eye < this.#views.count; eye++) {
      this.#listed.mark(this.#views.sets[eye]);
      this.#merged?.mark(this.#views.sets[eye]);
    }
    this.#merged?.write();
  }

  /** A render must judge every mesh anyway, so that is done sooner only if the game asks. */
  #judgeIfDue(): void {
    if (this.#isJudged || !this.#camera || !this.view.isOpen) return;
    (this.#top === topOf(this.#root) ? this.#root : this.#top).updateWorldMatrix(true, true);
    this.#judge(this.#camera);
  }

  /** Decides how much of each mesh to draw, given what the game has done to the scene. */
  #judge(camera: Camera): void {
    const status = this.#status;
    const views = this.#views;
    let breach = NONE;
    status.begin();
    for (let i = 0; i < this.#meshes.length; i++) {
      const each = this.#meshes[i];
      const { mesh } = each;
      const isDrawn = (mesh.layers.mask & views.mask) !== 0 && isShown(mesh, this.#top, camera);
      each.hooks.renew();
      each.judge(views, this.#levelFromWorld, isDrawn);
      status.add(each.triangleCount, each.shownCount);
      if (each.isIntact || breach !== NONE) continue;
      if (each.blocksSight(this.#level) && views.mayInclude(each.box))
        breach = each.runs[0].first.object;
    }
    for (let i = 0; i < this.#missing.length && breach === NONE; i++)
      if (views.mayInclude(this.#missing[i].box)) breach = this.#missing[i].object;

    this.#isBreached = breach !== NONE;
    if (!this.enabled) status.rest(IDLE.disabled);
    else if (this.#isBreached) status.restFor(this.#level.objects[breach].name);
    status.end();
    this.#isJudged = true;
  }

  /** Until the game asks for parts, doors are only open or shut. */
  #followParts(camera: Camera): void {
    if (this.#level.opened.parts === 0) return;
    const parts = this.#level.useParts();
    for (let i = 0; i < this.#followers.length; i++) {
      const each = this.#followers[i];
      each.mesh.updateWorldMatrix(true, false);
      const isOn = isShown(each.mesh, this.#top, camera);
      each.follow(parts[each.part], this.#levelFromWorld, isOn);
    }
  }
}
