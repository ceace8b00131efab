import { PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Level, Vec3 } from "warren";
import { page } from "./page.js";

/** In metres. Of a level on a vast plain, it shows this much round the player. */
const WIDEST = 300;
/** From what it looks at, to the camera. */
const SLANT = new Vector3(0.45, 0.75, 0.6).normalize();

/** A camera that turns round a level. */
export class Orbit {
  readonly camera = new PerspectiveCamera(50);
  readonly #controls = new OrbitControls(this.camera, page.view);
  readonly #level: Level;
  /** The length of the level's diagonal. */
  readonly #size: number;

  constructor(level: Level, player: Vec3) {
    const { min, max } = level.info.bounds;
    this.#level = level;
    this.#size = new Vector3().subVectors(max, min).length();
    this.#controls.zoomToCursor = true;
    this.#controls.enabled = false;
    if (this.#size > WIDEST) this.frame(player, WIDEST);
    else this.frame(new Vector3().lerpVectors(min, max, 0.5), this.#size);
  }

  /** Looks at something that is so many metres across. */
  frame(middle: Vec3, across: number): void {
    const distance = 1.1 * across * Math.max(1, innerHeight / innerWidth);
    this.#controls.target.copy(middle);
    this.camera.position.copy(middle).addScaledVector(SLANT, distance);
    this.#controls.update();
  }

  /** Call it before each render. While it is not in use, it leaves the pointer alone. */
  update(isInUse: boolean): void {
    this.#controls.enabled = isInUse;
    const distance = this.#controls.getDistance();
    this.camera.near = distance / 100;
    this.camera.far = 2 * (distance + this.#size);
  }

  /** The point of the level that is drawn under the pointer. */
  pick({ clientX, clientY }: MouseEvent): Vec3 | undefined {
    const caster = new Raycaster();
    const place = new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
    caster.setFromCamera(place, this.camera);
    const far = caster.ray.at(this.camera.far, new Vector3());
    const filter = { frontOnly: true, surfaces: "drawn" } as const;
    return this.#level.castRay(caster.ray.origin, far, filter)?.point;
  }

  dispose(): void {
    this.#controls.dispose();
  }
}
