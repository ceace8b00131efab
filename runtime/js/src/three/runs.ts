import { NONE, Triangle } from "../index.js";
import type { Level } from "../level.js";

/** The triangles of one primitive of one object. They are numbered in a row, and share a kind. */
export interface Run {
  readonly start: number;
  readonly end: number;
  readonly first: Triangle;
}

/** Those that a glTF among the compiler's inputs has meshes for. */
export function findRuns(level: Level, file: number): Run[] {
  const runs: Run[] = [];
  const probe = new Triangle();
  const { triangleCount } = level.info;
  for (let start = 0; start < triangleCount;) {
    const first = level.triangle(start);
    let last = start;
    let end = triangleCount;
    while (end - last > 1) {
      const middle = (last + end) >>> 1;
      const { object, primitive } = level.triangle(middle, probe);
      if (object === first.object && primitive === first.primitive) last = middle;
      else end = middle;
    }
    const object = level.objects[first.object];
    // A map's mesh leaves out the faces that are never drawn, and those have no primitive.
    if (object.file === file && object.node !== NONE && first.primitive !== NONE)
      runs.push({ start, end, first });
    start = end;
  }
  return runs;
}

/** Whether the compiler relied on any of it to hide what lies behind. */
export function blocksSight(level: Level, { start, end, first }: Run): boolean {
  if (first.kind !== "solid" && first.kind !== "sky") return false;
  const probe = new Triangle();
  for (let index = start; index < end; index++)
    if (!level.triangle(index, probe).isDetail) return true;
  return false;
}
