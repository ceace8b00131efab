import { Vector2 } from "three";
import { page } from "./page.js";

const RADIANS_A_PIXEL = { mouse: 0.0022, finger: 0.006 };
const GAME_KEYS = /^(Space|Arrow.*|Key[WASD])$/;

/** The keyboard, the mouse and fingers. Keys go by their place, so any layout has the same shape. */
export class Controls {
  /** How far a thumb pushes to the right and back, up to a length of 1. */
  readonly stick = new Vector2();
  readonly #held = new Set<string>();
  readonly #pressed = new Set<string>();
  #turn = { right: 0, down: 0 };

  constructor() {
    this.#listenToKeys();
    this.#listenToView();
    this.#listenToStick();
    for (const button of [page.jump, page.prompt]) this.#listenToButton(button);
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

  /** How far the view has been turned since the last call, in radians. */
  takeTurn(): { right: number; down: number } {
    const turn = this.#turn;
    this.#turn = { right: 0, down: 0 };
    return turn;
  }

  /** Forgets what this frame did not take, so that it does not act later. */
  endFrame(): void {
    this.#pressed.clear();
    this.takeTurn();
  }

  /** A control that was clicked keeps the focus, but only one that was reached by Tab gets the keys. */
  #listenToKeys(): void {
    let isTabbing = false;
    addEventListener("pointerdown", () => (isTabbing = false));
    addEventListener("keydown", (event) => {
      const { code, target } = event;
      isTabbing ||= code === "Tab";
      const isForPanel = isTabbing && target !== document.body && /^(Space|Arrow)/.test(code);
      if (event.ctrlKey || event.metaKey || target === page.scale || isForPanel) return;
      if (GAME_KEYS.test(code)) {
        event.preventDefault();
        if (target instanceof HTMLElement) target.blur();
      }
      this.#held.add(code);
      if (!event.repeat) this.#pressed.add(code);
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => {
      this.#held.clear();
    });
  }

  #listenToView(): void {
    const { view } = page;
    let isMouse = true;
    view.addEventListener("pointerdown", ({ pointerType }) => (isMouse = pointerType === "mouse"));
    view.addEventListener("click", () => {
      if (!isMouse || !page.walking.checked) return;
      view.requestPointerLock().catch(() => {
        // Dragging turns the view too.
      });
    });
    view.addEventListener("mousemove", ({ buttons, movementX, movementY }) => {
      if (buttons === 0 && document.pointerLockElement !== view) return;
      this.#turn.right += movementX * RADIANS_A_PIXEL.mouse;
      this.#turn.down += movementY * RADIANS_A_PIXEL.mouse;
    });

    // Safari gives no movementX for a finger.
    let last: PointerEvent | undefined;
    view.addEventListener("pointerdown", (event) => (last = event));
    view.addEventListener("pointermove", (event) => {
      if (isMouse || event.buttons === 0 || event.pointerId !== last?.pointerId) return;
      this.#turn.right += (event.clientX - last.clientX) * RADIANS_A_PIXEL.finger;
      this.#turn.down += (event.clientY - last.clientY) * RADIANS_A_PIXEL.finger;
      last = event;
    });
  }

  #listenToStick(): void {
    const { stick } = page;
    const push = (x: number, y: number) => {
      this.stick.set(x, y).clampLength(0, 1);
      stick.style.setProperty("--x", String(this.stick.x));
      stick.style.setProperty("--y", String(this.stick.y));
    };
    const follow = ({ pointerId, offsetX, offsetY }: PointerEvent) => {
      if (!stick.hasPointerCapture(pointerId)) return;
      push((2 * offsetX) / stick.clientWidth - 1, (2 * offsetY) / stick.clientHeight - 1);
    };
    stick.addEventListener("pointerdown", (event) => {
      stick.setPointerCapture(event.pointerId);
      follow(event);
    });
    stick.addEventListener("pointermove", follow);
    stick.addEventListener("lostpointercapture", () => {
      push(0, 0);
    });
  }

  /** The button stands for the key in its `data-key`. */
  #listenToButton(button: HTMLElement): void {
    const code = button.dataset.key ?? "";
    button.addEventListener("pointerdown", () => {
      this.#held.add(code);
      this.#pressed.add(code);
    });
    button.addEventListener("pointerleave", () => this.#held.delete(code));
    button.addEventListener("pointerup", () => this.#held.delete(code));
  }
}
