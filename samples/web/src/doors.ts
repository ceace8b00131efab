import { DoubleSide, MathUtils, Matrix4, Mesh, Vector3 } from "three";
import type { Material, Object3D, Scene } from "three";
import type { Part, Vec3 } from "warren";
import { MovingPart } from "./moving-parts.js";

const OPENING_SECONDS = 0.6;

/** Writes a door's placement for an openness from 0 to 1. */
export type Motion = (openness: number, into: Matrix4) => Matrix4;

/** About an upright hinge. */
export function swing(hinge: Vec3, degrees: number): Motion {
  const shift = new Vector3();
  return (openness, into) => {
    into.makeRotationY(MathUtils.degToRad(degrees) * openness);
    // The shift takes the turned hinge back to its place.
    return into.setPosition(shift.copy(hinge).applyMatrix4(into).negate().add(hinge));
  };
}

export function slide({ x, y, z }: Vec3): Motion {
  return (openness, into) => into.makeTranslation(x * openness, y * openness, z * openness);
}

/** A part that the player opens and shuts. */
export class Door extends MovingPart {
  /** Where it is when it is shut. */
  readonly middle: Vector3;
  wantsOpen = false;
  readonly #motion: Motion;
  readonly #next = new Matrix4();
  #openness = 0;

  constructor(part: Part, leaves: readonly Object3D[], scene: Scene, motion: Motion) {
    super(part, leaves, scene);
    this.middle = new Vector3().lerpVectors(part.bounds.min, part.bounds.max, 0.5);
    this.#motion = motion;
    // A shut door hides from both sides, even if its leaf is a single face.
    for (const leaf of leaves)
      if (part.isDoor && leaf instanceof Mesh)
        leaf.material = Object.assign((leaf.material as Material).clone(), { side: DoubleSide });
  }

  advance(seconds: number): void {
    const step = (this.wantsOpen ? seconds : -seconds) / OPENING_SECONDS;
    this.#openness = MathUtils.clamp(this.#openness + step, 0, 1);
    this.moveTo(this.#motion(MathUtils.smoothstep(this.#openness, 0, 1), this.#next));
  }
}
