// The page's elements. Names from levels and files go into them as text only.

function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export const page = {
  view: element("view", HTMLCanvasElement),
  underwater: element("underwater", HTMLElement),

  walking: element("walking", HTMLInputElement),
  orbiting: element("orbiting", HTMLInputElement),
  chooseFiles: element("choose-files", HTMLElement),
  chooseFolder: element("choose-folder", HTMLElement),
  files: element("files", HTMLInputElement),
  folder: element("folder", HTMLInputElement),

  report: element("report", HTMLDetailsElement),
  name: element("name", HTMLElement),
  verdict: element("verdict", HTMLElement),
  facts: element("facts", HTMLElement),
  downloads: element("downloads", HTMLElement),
  placing: element("placing", HTMLFormElement),
  scale: element("scale", HTMLInputElement),
  zUp: element("z-up", HTMLInputElement),
  holes: element("holes", HTMLInputElement),
  portals: element("portals", HTMLInputElement),
  cells: element("cells", HTMLInputElement),
  findings: element("findings", HTMLElement),

  culled: element("culled", HTMLDetailsElement),
  place: element("place", HTMLElement),
  map: element("map", HTMLCanvasElement),
  draws: element("draws", HTMLElement),
  triangles: element("triangles", HTMLElement),
  culling: element("culling", HTMLInputElement),
  idle: element("idle", HTMLElement),

  prompt: element("prompt", HTMLElement),
  stick: element("stick", HTMLElement),
  jump: element("jump", HTMLElement),

  status: element("status", HTMLElement),
  message: element("message", HTMLElement),
  progress: element("progress", HTMLProgressElement),
  choices: element("choices", HTMLElement),
  dismiss: element("dismiss", HTMLElement),
};

export const counts = new Intl.NumberFormat("en");

/** Spares the browser a layout in the frames where nothing changes. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function createButton(text: string, act: () => void): HTMLButtonElement {
  return Object.assign(document.createElement("button"), { textContent: text, onclick: act });
}

/** Whether so many open panels leave most of the view clear. */
export function hasRoomForPanels(count: number): boolean {
  return innerWidth >= 500 * count && matchMedia("not (pointer: coarse)").matches;
}
