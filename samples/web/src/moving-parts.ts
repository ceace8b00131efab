import { Group, MathUtils, Matrix4 } from "three";
import type { Object3D, Scene } from "three";
import type { Part } from "warren";

/** A part of the level, and the nodes that show it. One matrix places both. */
export abstract class MovingPart {
  readonly part: Part;
  /** Its placement before the latest move. */
  readonly before = new Matrix4();
  readonly #group = new Group();

  constructor(part: Part, nodes: readonly Object3D[], scene: Scene) {
    this.part = part;
    this.#group.matrixAutoUpdate = false;
    scene.add(this.#group);
    for (const node of nodes) this.#group.attach(node);
    part.place();
  }

  get placement(): Matrix4 {
    return this.#group.matrix;
  }

  get hasMoved(): boolean {
    return !this.before.equals(this.placement);
  }

  abstract advance(seconds: number): void;

  protected moveTo(placement: Matrix4): void {
    this.before.copy(this.placement);
    this.placement.copy(placement);
    this.#group.updateMatrixWorld(true);
    this.part.place(placement.elements);
  }
}

/** A part that goes up and down by itself. */
export class Lift extends MovingPart {
  readonly #rise: number;
  readonly #next = new Matrix4();
  #clock = 0;

  /** `rise` is in metres, from where it was built. */
  constructor(part: Part, nodes: readonly Object3D[], scene: Scene, rise: number) {
    super(part, nodes, scene);
    this.#rise = rise;
    // It seldom rests, and its shadows would have to be drawn anew in every frame.
    for (const node of nodes) node.traverse((each) => (each.castShadow = false));
  }

  advance(seconds: number): void {
    this.#clock += seconds;
    // It swings further than it may go, and so waits at each end.
    const share = MathUtils.clamp(0.5 - 0.7 * Math.cos(this.#clock / 2), 0, 1);
    this.moveTo(this.#next.makeTranslation(0, this.#rise * share, 0));
  }
}
