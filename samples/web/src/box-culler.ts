import { Box3, Matrix4 } from "three";
import type { Camera, Object3D } from "three";
import { VisibleSet } from "warren";
import type { Box, Level } from "warren";
import type { Culler } from "./model.js";

/** In metres. A box must reach into the cells that its faces only border on. */
const MARGIN = 0.01;

/** Culls still nodes by their boxes, where they are from no glTF that a SceneCuller could follow. */
export class BoxCuller implements Culler {
  enabled = true;
  readonly doors = [];
  readonly status = { idle: null };
  readonly #view: VisibleSet;
  readonly #boxes: ReadonlyMap<Object3D, Box3>;
  readonly #viewProjection = new Matrix4();

  /** The nodes' world space must be the level's. */
  constructor(level: Level, nodes: readonly Object3D[]) {
    this.#view = new VisibleSet(level, { grain: "objects" });
    this.#boxes = new Map(
      nodes.map((node) => [node, new Box3().setFromObject(node).expandByScalar(MARGIN)]),
    );
  }

  update(camera: Camera): void {
    camera.updateMatrixWorld();
    this.#viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#view.gatherView(this.#viewProjection.elements, "minus-one-to-one");
    for (const [node, box] of this.#boxes) node.visible = this.mayShow(box);
  }

  mayShow(box: Box): boolean {
    return !this.enabled || this.#view.mayInclude(box);
  }
}
