import { heap, wasm } from "./wasm/module.js";
import type { OpenLevel } from "./wasm/open-level.js";
import { textAt } from "./wasm/reader.js";

/** A doorway that the game opens and closes. */
export class Door {
  readonly name: string;
  readonly #opened: OpenLevel;
  readonly #byte: number;

  /** @internal */
  constructor(opened: OpenLevel, index: number) {
    this.name = textAt(wasm.warrenDoorName(opened.handle.address, index));
    this.#opened = opened;
    this.#byte = opened.doorBytes + index;
  }

  /** A closed door stops rays, shapes, movers, sight and sound. Doors start open. */
  get closed(): boolean {
    this.#opened.handle.check();
    return heap.bytes[this.#byte] !== 0;
  }

  set closed(closed: boolean) {
    this.#opened.handle.check();
    heap.bytes[this.#byte] = closed ? 1 : 0;
  }
}
