// Runs the compiler, and shows its progress.
import type { Report, Settings } from "warren/compiler";
import { blaming } from "./faults.js";
import { baseOf, stemOf } from "./file-set.js";
import type { Task } from "./status.js";

/** The compiler's stages in their order, under the words that the page has for them. */
export const PHASES = {
  "Reading the triangles": ["import", "mesh", "bvh"],
  "Telling walls from furniture": ["detail", "probes", "faces"],
  "Dividing space": ["tree", "portals"],
  "Looking for holes": ["air", "plugs", "leaks"],
  "Making cells": ["props", "cells", "clusters"],
  "Finding what each cell sees": ["pvs", "antiportals"],
  "Writing the level": ["volumes", "parts", "file"],
};

export interface Compiled {
  readonly wrn: File;
  /** What a .map looks like. */
  readonly glb?: File;
  readonly report: Report;
}

export async function compileLevel(
  source: File,
  files: File[],
  settings: Settings,
  task: Task,
): Promise<Compiled> {
  const scaled = (settings.scale ?? 1) === 1 ? "" : ` at a scale of ${settings.scale ?? 1}`;
  const title = `Compiling ${baseOf(source.name)}${scaled}`;
  const phases = Object.entries(PHASES);
  const onProgress = (stage: string, done: number) => {
    for (const [index, [words, stages]] of phases.entries()) {
      if (!stages.includes(stage)) continue;
      const share = (index + (stages.indexOf(stage) + done) / stages.length) / phases.length;
      task.show(`${title}\n${words}`, share);
    }
  };

  task.show(`${title}\nFetching the compiler`);
  const { compile } = await import("warren/compiler");
  const { level, mesh, report } = await blaming(
    source,
    compile(source, { files, settings, onProgress, signal: task.signal }),
  );
  const fileOf = (bytes: Uint8Array<ArrayBuffer>, ending: string) =>
    new File([bytes], stemOf(source.name) + ending);
  return { wrn: fileOf(level, ".wrn"), glb: mesh && fileOf(mesh, ".glb"), report };
}
