// The box in the middle of the view, which has progress, questions and errors.
import { page, setText } from "./page.js";

/** What the box's button does, and Esc too. */
let dismiss: (() => void) | undefined;

page.dismiss.addEventListener("click", () => dismiss?.());
addEventListener("keydown", ({ code }) => {
  if (code === "Escape") dismiss?.();
});
page.view.addEventListener("click", () => {
  if (page.progress.hidden) dismiss?.();
});

export function hideStatus(): void {
  page.status.hidden = true;
  dismiss = undefined;
}

export function say(message: string, choices: readonly HTMLElement[] = []): void {
  setText(page.message, message);
  setText(page.dismiss, "Close");
  page.choices.replaceChildren(...choices);
  page.status.hidden = page.dismiss.hidden = false;
  page.progress.hidden = true;
  dismiss = hideStatus;
  // While the pointer is locked, the browser keeps Esc for itself.
  if (document.pointerLockElement) document.exitPointerLock();
}

/** Work that the user can watch and cancel. Once it is cancelled, it shows nothing more. */
export class Task {
  readonly #aborter = new AbortController();
  readonly signal = this.#aborter.signal;

  /** `share` is from 0 to 1, if it is known. */
  show(message: string, share?: number): void {
    if (this.signal.aborted) return;
    setText(page.message, message);
    setText(page.dismiss, "Cancel");
    page.choices.replaceChildren();
    page.status.hidden = page.dismiss.hidden = page.progress.hidden = false;
    if (share === undefined) page.progress.removeAttribute("value");
    else page.progress.value = share;
    dismiss = this.cancel.bind(this);
  }

  cancel(): void {
    this.#aborter.abort();
    hideStatus();
  }
}
