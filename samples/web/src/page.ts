// The page's elements. Names from levels and files go into them as text only.

function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export const page = {
  view: element("view", HTMLCanvasElement),
  map: element("map", HTMLCanvasElement),
  culling: element("culling", HTMLInputElement),
  files: element("files", HTMLInputElement),
  draws: element("draws", HTMLElement),
  triangles: element("triangles", HTMLElement),
  place: element("place", HTMLElement),
  prompt: element("prompt", HTMLElement),
  underwater: element("underwater", HTMLElement),
  status: element("status", HTMLElement),
  message: element("message", HTMLElement),
  progress: element("progress", HTMLProgressElement),
};

/** Spares the browser a layout in the frames where nothing changes. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function say(message: string): void {
  setText(page.message, message);
  page.progress.hidden = true;
  page.status.hidden = false;
}

/** `share` is from 0 to 1, if it is known. */
export function showProgress(message: string, share?: number): void {
  say(message);
  page.progress.hidden = false;
  if (share === undefined) page.progress.removeAttribute("value");
  else page.progress.value = share;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
