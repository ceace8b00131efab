import { DynamicDrawUsage, InstancedBufferAttribute } from "three";
import type { InstancedMesh } from "three";

/**
 * Culls instance by instance. For the length of a render, the mesh has a copy of its matrices with
 * the listed ones first. Shadow maps draw them all, and the camera's own pass stops after those.
 */
export class ShownInstances {
  count: number;
  readonly #mesh: InstancedMesh;
  readonly #own: InstancedBufferAttribute;
  readonly #sorted: InstancedBufferAttribute;
  readonly #written: Uint8Array;

  constructor(mesh: InstancedMesh) {
    this.count = mesh.count;
    this.#mesh = mesh;
    this.#own = mesh.instanceMatrix;
    this.#sorted = new InstancedBufferAttribute(this.#own.array.slice(), 16);
    this.#sorted.setUsage(DynamicDrawUsage);
    this.#written = new Uint8Array(mesh.count).fill(1);
  }

  /** Whether instances differ by their matrices alone, so that sorting those changes nothing. */
  canSort(): boolean {
    const { instanceColor, morphTexture, geometry } = this.#mesh;
    for (const name in geometry.attributes) {
      const attribute = geometry.attributes[name];
      if ("meshPerAttribute" in ("data" in attribute ? attribute.data : attribute)) return false;
    }
    return !instanceColor && !morphTexture;
  }

  write(isListed: Uint8Array): void {
    const written = this.#written;
    let same = 0;
    while (same < written.length && written[same] === isListed[same]) same++;
    if (same === written.length) return;

    written.set(isListed);
    const from = this.#own.array;
    const to = this.#sorted.array;
    let front = 0;
    let back = written.length;
    for (let instance = 0; instance < written.length; instance++) {
      const place = written[instance] ? front++ : --back;
      for (let i = 0; i < 16; i++) to[16 * place + i] = from[16 * instance + i];
    }
    this.count = front;
    this.#sorted.needsUpdate = true;
  }

  get isSorted(): boolean {
    return this.#mesh.instanceMatrix === this.#sorted;
  }

  sort(): void {
    this.#mesh.instanceMatrix = this.#sorted;
  }

  unsort(): void {
    if (this.isSorted) this.#mesh.instanceMatrix = this.#own;
  }

  swapIn(): void {
    if (this.isSorted) this.#mesh.count = this.count;
  }

  swapOut(): void {
    if (this.isSorted) this.#mesh.count = this.#written.length;
  }
}
