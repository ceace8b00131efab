export const IDLE = {
  disabled: "it is not enabled",
  clipped: "the renderer has clipping planes, which may cut walls open",
  noScene: "its meshes are in no Scene: if the page shows a copy, give that to SceneCuller.create",
  noRender: "the camera that update() is given does not render the Scene that its meshes are in",
};

/** So many updates with no render are a fault, and no longer a page that is starting. */
const PATIENCE = 60;

/** What a SceneCuller has decided. The counts are of the level's meshes, without its doors. */
export class CullerStatus {
  meshes = 0;
  /** Those that are skipped whole, whether for a wall or for being outside the frustum. */
  culledMeshes = 0;
  triangles = 0;
  culledTriangles = 0;
  /** Why nothing is culled, in words, or null while the culler works. */
  idle: string | null = null;
  #unrendered = 0;
  #unrenderedReason: string | null = null;
  #wall?: string;
  #wallReason = "";

  /** @internal */
  begin(): void {
    this.meshes = this.culledMeshes = this.triangles = this.culledTriangles = 0;
    this.idle = null;
  }

  /** @internal */
  add(triangles: number, shown: number): void {
    this.meshes++;
    if (shown === 0) this.culledMeshes++;
    this.triangles += triangles;
    this.culledTriangles += triangles - shown;
  }

  /** @internal */
  end(): void {
    if (this.#unrenderedReason) this.rest(this.#unrenderedReason);
  }

  /** @internal */
  rest(reason: string): void {
    this.culledMeshes = this.culledTriangles = 0;
    this.idle = reason;
  }

  /** @internal */
  restFor(wall: string): void {
    if (wall !== this.#wall)
      this.#wallReason =
        `"${wall}" was compiled as a wall, but is moved, edited, hidden or not opaque: ` +
        "compile it as a part, as detail or as see-through";
    this.#wall = wall;
    this.rest(this.#wallReason);
  }

  /** @internal */
  countUpdate(isInScene: boolean): void {
    this.#unrendered = Math.min(this.#unrendered + 1, PATIENCE + 1);
    const reason = isInScene ? IDLE.noRender : IDLE.noScene;
    this.#unrenderedReason = isInScene && this.#unrendered < PATIENCE ? null : reason;
    if (this.#unrendered === PATIENCE) console.warn(`warren: the culler is idle, as ${reason}`);
  }

  /** @internal */
  countRender(): void {
    this.#unrendered = 0;
    this.#unrenderedReason = null;
  }
}
