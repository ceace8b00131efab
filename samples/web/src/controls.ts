import { page } from "./page.js";

const RADIANS_A_PIXEL = 0.0022;

/** The keyboard and the mouse. Keys go by their place, so any layout has the same shape. */
export class Controls {
  readonly #held = new Set<string>();
  readonly #pressed = new Set<string>();
  #turn = { right: 0, down: 0 };

  constructor() {
    addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey }) => {
      if (ctrlKey || metaKey) return;
      this.#held.add(code);
      if (!repeat) this.#pressed.add(code);
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => {
      this.#held.clear();
    });
    page.view.addEventListener("click", () => {
      page.view.requestPointerLock().catch(() => {
        // Dragging turns the view too.
      });
    });
    page.view.addEventListener("mousemove", ({ buttons, movementX, movementY }) => {
      if (buttons === 0 && document.pointerLockElement !== page.view) return;
      this.#turn.right += movementX * RADIANS_A_PIXEL;
      this.#turn.down += movementY * RADIANS_A_PIXEL;
    });
  }

  holds(code: string): boolean {
    return this.#held.has(code);
  }

  /** -1, 0 or 1. */
  axis(less: string, more: string): number {
    return Number(this.holds(more)) - Number(this.holds(less));
  }

  /** True once for each press. */
  takePress(code: string): boolean {
    return this.#pressed.delete(code);
  }

  /** How far the mouse has turned the view since the last call, in radians. */
  takeTurn(): { right: number; down: number } {
    const turn = this.#turn;
    this.#turn = { right: 0, down: 0 };
    return turn;
  }
}
