import { Box3, DoubleSide, Group, MathUtils, Matrix4, Vector3 } from "three";
import type { Material, Mesh, Object3D, Scene } from "three";
import type { Part } from "warren";

/** Short of a right angle, so that a leaf does not sink into its jamb. */
const USUAL_SWING_DEGREES = 83;
const SWING_SECONDS = 0.6;

/** A part of the level, and the nodes that show it. One matrix places both. */
export class MovingPart {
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

  protected moveTo(placement: Matrix4): void {
    this.before.copy(this.placement);
    this.placement.copy(placement);
    this.#group.updateMatrixWorld(true);
    this.part.place(placement.elements);
  }
}

/** The number in a custom property, if the part has one. */
export function numberOf(part: Part, key: string): number | undefined {
  const number = Number(part.properties.get(key));
  return Number.isFinite(number) ? number : undefined;
}

/** A part with the property `rise`, which goes up and down by so many metres. */
export class Lift extends MovingPart {
  readonly #rise = numberOf(this.part, "rise") ?? 0;
  readonly #next = new Matrix4();
  #clock = 0;

  advance(seconds: number): void {
    this.#clock += seconds;
    // It swings further than it may go, and so waits at each end.
    const share = MathUtils.clamp(0.5 - 0.7 * Math.cos(this.#clock / 2), 0, 1);
    this.moveTo(this.#next.makeTranslation(0, this.#rise * share, 0));
  }
}

/**
 * A door that turns about an upright hinge. With the property `swing`, it turns by so many degrees
 * about its pivot. Without, it turns about a corner.
 */
export class SwingDoor extends MovingPart {
  readonly middle: Vector3;
  wantsOpen = false;
  readonly #hinge: Vector3;
  readonly #openAngle: number;
  readonly #next = new Matrix4();
  readonly #shift = new Vector3();
  #openness = 0;

  constructor(part: Part, leaves: readonly Mesh[], scene: Scene) {
    super(part, leaves, scene);
    const box = new Box3(new Vector3().copy(part.bounds.min), new Vector3().copy(part.bounds.max));
    const degrees = numberOf(part, "swing");
    this.middle = box.getCenter(new Vector3());
    this.#hinge = new Vector3().copy(degrees === undefined ? box.min : part.pivot);
    this.#openAngle = MathUtils.degToRad(degrees ?? USUAL_SWING_DEGREES);
    // A shut door hides from both sides, even if its leaf is a single face.
    for (const leaf of leaves)
      leaf.material = Object.assign((leaf.material as Material).clone(), { side: DoubleSide });
  }

  advance(seconds: number): void {
    const step = (this.wantsOpen ? seconds : -seconds) / SWING_SECONDS;
    this.#openness = MathUtils.clamp(this.#openness + step, 0, 1);
    const angle = this.#openAngle * MathUtils.smoothstep(this.#openness, 0, 1);
    const turn = this.#next.makeRotationY(angle);
    // The shift takes the turned hinge back to its place.
    this.#shift.copy(this.#hinge).applyMatrix4(turn).negate().add(this.#hinge);
    this.moveTo(turn.setPosition(this.#shift));
  }
}
