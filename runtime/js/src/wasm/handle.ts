import type { Address } from "./exports.js";

/** Owns something in the module's memory, and keeps it from being used once it is freed. */
export class Handle {
  #address: Address;
  readonly #name: string;
  readonly #release: (address: Address) => void;
  readonly #owners: readonly Handle[];
  readonly #dependants = new Set<Handle>();
  #cause = "it";

  /** It is disposed with the first of its `owners`. */
  constructor(
    name: string,
    address: Address,
    release: (address: Address) => void,
    owners: readonly Handle[] = [],
  ) {
    this.#name = name;
    this.#address = address;
    this.#release = release;
    this.#owners = owners;
    for (const owner of owners) owner.#dependants.add(this);
  }

  get address(): Address {
    if (this.#address === 0) this.#refuse();
    return this.#address;
  }

  get isOpen(): boolean {
    return this.#address !== 0;
  }

  /** Throws if it is disposed. */
  check(): void {
    if (this.#address === 0) this.#refuse();
  }

  dispose(cause = "it"): void {
    if (this.#address === 0) return;
    for (const dependant of this.#dependants) dependant.dispose(`its ${this.#name}`);
    for (const owner of this.#owners) owner.#dependants.delete(this);
    this.#release(this.#address);
    this.#address = 0;
    this.#cause = cause;
  }

  #refuse(): never {
    throw new Error(`a ${this.#name} was used after ${this.#cause} was disposed`);
  }
}
