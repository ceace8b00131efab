import { Box3, Frustum, MathUtils, Matrix4, Vector3 } from "three";
import type { Mesh, PerspectiveCamera } from "three";
import type { Box } from "warren";
import { outlineOf } from "./outline.js";
import type { Outline } from "./outline.js";
import { page } from "./page.js";

/** In pixels. */
const SIZE = 680;
/** In metres. A wider level is shown in part, round the player. */
const WIDEST = 90;
/** The map is cut this many metres below the eye, and again once the eye is a metre off. */
const CUT_BELOW_EYE = 0.4;

type Fate = "unseen" | "culled" | "drawn";
/** In the order in which they are painted. */
const FATES: readonly Fate[] = ["unseen", "culled", "drawn"];

/** The player's storey from above, with each mesh coloured by what became of it in this frame. */
export class StoreyMap {
  readonly #meshes: readonly Mesh[];
  readonly #bounds: Box3;
  readonly #drawn = new Set<Mesh>();
  readonly #style = getComputedStyle(page.map);
  #outlines: Outline[] = [];
  #height = Infinity;
  /** What the canvas shows, so that a still view is not painted again. */
  #painted = "";

  constructor(meshes: readonly Mesh[], { min, max }: Box) {
    this.#meshes = meshes;
    this.#bounds = new Box3().setFromPoints([new Vector3().copy(min), new Vector3().copy(max)]);
    for (const mesh of meshes) mesh.onAfterRender = () => this.#drawn.add(mesh);
    page.map.width = page.map.height = SIZE;
  }

  /** Call it after each render by `camera`. `eye` is the player's, which says what storey to show. */
  paint(camera: PerspectiveCamera, eye: Vector3): void {
    const height = eye.y - CUT_BELOW_EYE;
    if (Math.abs(height - this.#height) > 1) {
      this.#height = height;
      this.#outlines = this.#meshes.map((mesh) => outlineOf(mesh, height));
    }
    const fates = this.#takeFates(camera);
    const state = [camera.matrixWorld.elements, camera.aspect, fates].join();
    const pen = page.map.getContext("2d");
    if (!pen || state === this.#painted) return;
    this.#painted = state;

    pen.reset();
    const span = this.#frame(pen, eye);
    pen.lineCap = "round";
    for (const fate of FATES) {
      const outlines = this.#outlines.filter((_, index) => fates[index] === fate);
      pen.fillStyle = pen.strokeStyle = this.#style.getPropertyValue(`--${fate}`);
      pen.globalAlpha = 0.3;
      for (const { floors } of outlines) pen.fill(floors);
      pen.globalAlpha = 1;
      pen.lineWidth = span / 220;
      for (const { walls } of outlines) pen.stroke(walls);
    }
    paintViewer(pen, camera, span);
  }

  #takeFates(camera: PerspectiveCamera): Fate[] {
    const matrix = new Matrix4().multiplyMatrices(
      camera.projectionMatrix,
      camera.matrixWorldInverse,
    );
    const frustum = new Frustum().setFromProjectionMatrix(matrix);
    return this.#meshes.map((mesh) =>
      this.#drawn.delete(mesh) ? "drawn" : frustum.intersectsObject(mesh) ? "culled" : "unseen",
    );
  }

  /** Makes the pen draw in metres, and returns how many the canvas spans. */
  #frame(pen: CanvasRenderingContext2D, eye: Vector3): number {
    const size = this.#bounds.getSize(new Vector3());
    const whole = 1.04 * Math.max(size.x, size.z);
    const span = Math.min(whole, WIDEST);
    const middle = whole > WIDEST ? eye : this.#bounds.getCenter(new Vector3());
    pen.scale(SIZE / span, SIZE / span);
    pen.translate(span / 2 - middle.x, span / 2 - middle.z);
    return span;
  }
}

function paintViewer(pen: CanvasRenderingContext2D, camera: PerspectiveCamera, span: number): void {
  const { x, z } = camera.position;
  const ahead = camera.getWorldDirection(new Vector3());
  const heading = Math.atan2(ahead.z, ahead.x);
  const half = Math.atan(Math.tan(MathUtils.degToRad(camera.fov / 2)) * camera.aspect);
  const glow = pen.createRadialGradient(x, z, 0, x, z, span / 3);
  glow.addColorStop(0, "#fff7");
  glow.addColorStop(1, "#fff0");
  pen.fillStyle = glow;
  pen.beginPath();
  pen.moveTo(x, z);
  pen.arc(x, z, span / 3, heading - half, heading + half);
  pen.fill();
  pen.fillStyle = "#fff";
  pen.beginPath();
  pen.arc(x, z, span / 80, 0, 2 * Math.PI);
  pen.fill();
}
