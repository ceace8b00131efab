import { Box3, DoubleSide, Group, MathUtils, Vector3 } from "three";
import type { Material, Mesh, Scene } from "three";
import type { Door } from "warren";

/** In radians. Short of a right angle, so that it does not sink into its jamb. */
const OPEN_ANGLE = 1.45;
const SWING_SECONDS = 0.6;
/** As a share of its size, on each side. */
const LAP = 0.02;

/** A door of the level, whose meshes turn about an upright edge. */
export class SwingDoor {
  readonly door: Door;
  readonly middle: Vector3;
  wantsOpen = false;
  readonly #hinge = new Group();
  #openness = 0;

  constructor(door: Door, leaves: readonly Mesh[], scene: Scene) {
    const box = new Box3();
    for (const leaf of leaves) box.expandByObject(leaf);
    this.door = door;
    this.middle = box.getCenter(new Vector3());
    this.#hinge.position.copy(box.min);
    scene.add(this.#hinge);
    for (const leaf of leaves) {
      this.#hinge.attach(leaf);
      leaf.material = Object.assign((leaf.material as Material).clone(), { side: DoubleSide });
    }
    // It laps its frame, so that no crack shows a room that the closed door is said to hide.
    this.#hinge.scale.setScalar(1 + 2 * LAP);
    this.#hinge.position.addScaledVector(box.getSize(new Vector3()), -LAP);
    door.closed = true;
  }

  /** Returns whether it moved. */
  swing(seconds: number): boolean {
    const before = this.#openness;
    this.#openness = MathUtils.clamp(
      before + (this.wantsOpen ? seconds : -seconds) / SWING_SECONDS,
      0,
      1,
    );
    this.#hinge.rotation.y = OPEN_ANGLE * MathUtils.smoothstep(this.#openness, 0, 1);
    // Sight passes as soon as there is a chink.
    this.door.closed = this.#openness === 0;
    return this.#openness !== before;
  }
}
