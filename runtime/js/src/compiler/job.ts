// What a page and the compiler's worker say to each other.
import type { Report } from "./report.js";

export interface Compilation {
  /** A whole `.wrn` file, for Level.fromBytes(). */
  level: Uint8Array<ArrayBuffer>;
  report: Report;
  /** Where the source is one `.map`, a textured `.glb` that matches the level. */
  mesh?: Uint8Array<ArrayBuffer>;
}

/** @internal */
export interface JobFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** @internal */
export interface Job {
  module: WebAssembly.Module;
  meshes: JobFile[];
  files: JobFile[];
  /** The text of a settings file. */
  settings: string;
}

/** @internal */
export type Message = { stage: string; done: number } | { error: string } | Compilation;
