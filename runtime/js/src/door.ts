import { wasm } from "./wasm/module.js";
import type { OpenLevel } from "./wasm/open-level.js";
import { textAt } from "./wasm/reader.js";

/** A doorway that the game opens and closes. */
export class Door {
  readonly name: string;
  readonly #opened: OpenLevel;
  readonly #index: number;

  /** @internal */
  constructor(opened: OpenLevel, index: number) {
    this.name = textAt(wasm.warrenDoorName(opened.handle.address, index));
    this.#opened = opened;
    this.#index = index;
  }

  /** A closed door stops rays, shapes, movers, sight and sound. Doors start open. */
  get closed(): boolean {
    return this.#opened.isClosed(this.#index);
  }

  set closed(closed: boolean) {
    this.#opened.setClosed(this.#index, closed);
  }
}
