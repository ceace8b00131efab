import { InstancedMesh, Matrix4 } from "three";
import type { Mesh } from "three";
import type { Part } from "../part.js";
import { isSamePose } from "./mesh-state.js";

/** In metres. It scales a turn into a distance. */
const USUAL_REACH = 10;

const pose = new Matrix4();
const instance = new Matrix4();

/** Moves a part when the game moves its mesh, and switches it off while that is hidden. */
export class PartFollower {
  readonly mesh: Mesh;
  /** An index into the level's parts. */
  readonly part: number;
  readonly #instance: number;
  readonly #built: Matrix4;
  readonly #latest: Matrix4;
  readonly #unbuild: Matrix4;
  #wasShown = true;

  /** `built` takes that instance of the mesh to where it was compiled. */
  constructor(mesh: Mesh, instance: number, built: Matrix4, part: number) {
    this.mesh = mesh;
    this.part = part;
    this.#instance = instance;
    this.#built = built;
    this.#latest = built.clone();
    this.#unbuild = built.clone().invert();
  }

  /** A part whose mesh rests is left as the game has set it. */
  follow(part: Part, levelFromWorld: Matrix4, isShown: boolean): void {
    const { mesh } = this;
    pose.multiplyMatrices(levelFromWorld, mesh.matrixWorld);
    if (mesh instanceof InstancedMesh)
      pose.multiply(instance.fromArray(mesh.instanceMatrix.array, 16 * this.#instance));
    if (isShown === this.#wasShown && isSamePose(pose, this.#latest, USUAL_REACH)) return;

    this.#wasShown = isShown;
    this.#latest.copy(pose);
    // Games also hide a mesh by scaling it to nothing.
    const hasSize = Math.abs(pose.multiply(this.#unbuild).determinant()) > 1e-9;
    if (!isShown || !hasSize) part.switchOff();
    else if (isSamePose(this.#latest, this.#built, USUAL_REACH)) part.place();
    else part.place(pose.elements);
  }
}
