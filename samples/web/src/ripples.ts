import { MeshStandardMaterial } from "three";
import type { Mesh, Texture } from "three";

/** In tiles a second. */
const DRIFT = { x: 0.03, y: 0.02 };

/** Ripples the materials whose custom property `liquid` is set. */
export class Ripples {
  readonly #maps = new Set<Texture>();

  constructor(meshes: readonly Mesh[]) {
    for (const { material } of meshes)
      if (
        material instanceof MeshStandardMaterial &&
        material.userData.liquid &&
        material.normalMap
      )
        this.#maps.add(material.normalMap);
  }

  drift(seconds: number): void {
    for (const { offset } of this.#maps)
      offset.set((offset.x + DRIFT.x * seconds) % 1, (offset.y + DRIFT.y * seconds) % 1);
  }
}
