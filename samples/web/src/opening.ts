// Makes a world of a level's files, and compiles them first if no .wrn came with them.
import { Vector3 } from "three";
import type { WebGLRenderer } from "three";
import { Level } from "warren";
import type { Report, Settings } from "warren/compiler";
import { compileLevel } from "./compiling.js";
import { blaming, checkStart, messageOf } from "./faults.js";
import { baseOf, hasEnding, listOf } from "./file-set.js";
import type { FileSet } from "./file-set.js";
import { loadGltf } from "./gltf-model.js";
import type { Placing } from "./model.js";
import { loadObj } from "./obj-model.js";
import { filesFor } from "./references.js";
import { findSettingsFile, readSettings } from "./settings.js";
import type { Task } from "./status.js";
import { guessScale } from "./units.js";
import { World } from "./world.js";

export interface Job {
  /** A .glb, .gltf, .obj or .map. */
  readonly source: File;
  readonly files: FileSet;
  /** What was compiled from the source. */
  readonly wrn?: File;
  /** What the user chose on the page, which overrides a settings file. */
  readonly placing?: Placing;
}

export interface Opened {
  readonly job: Job;
  readonly world: World;
  readonly settings: Settings;
  /** Those of the settings, in the level's space. */
  readonly seeds: readonly Vector3[];
  /** Only a level that was compiled here has one. */
  readonly report?: Report;
  readonly downloads: readonly File[];
  /** What the page has to say beside the report. */
  readonly remarks: readonly string[];
}

/** Both files are sound, but the one was not compiled from the other. */
export class MismatchError extends Error {}

export async function readLevel(wrn: File): Promise<Level> {
  await checkStart(wrn);
  return blaming(wrn, Level.fromBytes(await wrn.arrayBuffer()));
}

/** It mends a scale that is plainly wrong, unless the user has given one. */
async function compileToScale({ source, files }: Job, given: Settings, task: Task) {
  const references = await filesFor(source, files);
  const first = await compileLevel(source, references, given, task);
  const scale = given.scale === undefined ? await guessScale(first) : undefined;
  if (scale === undefined) return { ...first, settings: given };
  const settings = { ...given, scale };
  return { ...(await compileLevel(source, references, settings, task)), settings };
}

export async function openJob(job: Job, renderer: WebGLRenderer, task: Task): Promise<Opened> {
  const { source, files } = job;
  await checkStart(source);
  const settingsFile = await findSettingsFile(source, files.all);
  const given: Settings = {
    ...(settingsFile && (await readSettings(settingsFile))),
    ...job.placing,
  };
  const { wrn, glb, report, settings } = job.wrn
    ? { wrn: job.wrn, glb: undefined, report: undefined, settings: given }
    : await compileToScale(job, given, task);

  task.show(`Preparing ${baseOf(source.name)}`);
  const model = await (hasEnding(source, ".obj")
    ? loadObj(source, files)
    : loadGltf(glb ?? source, files, renderer));
  const level = await readLevel(wrn);
  const placed = job.wrn ? { ...settings, ...model.findPlacing?.(level) } : settings;
  // A map's mesh has been scaled and turned already.
  const { scale = 1, up = "y" } = glb ? {} : placed;
  const world = await World.create(level, model, { scale, up }).catch((cause: unknown) => {
    level.dispose();
    if (!job.wrn) throw new Error(`${source.name}: ${messageOf(cause)}`, { cause });
    throw new MismatchError(
      `${wrn.name} was not compiled from ${source.name} as it is now. Drop that alone to compile it.`,
      { cause },
    );
  });

  const remarks = [
    settings.scale !== given.scale &&
      `Its units do not seem to be metres, so it is scaled by ${settings.scale ?? 1}.`,
    settingsFile && `It has the settings of ${settingsFile.name}.`,
    files.missing.size > 0 && `It lacks ${listOf([...files.missing])}, which you can drop now.`,
    report?.warnings.some(({ code }) => code === "missing-texture") &&
      "It lacks textures. You can drop them now, as images, WADs or the game's folder.",
  ].filter((remark) => typeof remark === "string");
  const seeds = (settings.seeds ?? []).map((seed) =>
    new Vector3().fromArray(seed).sub(level.info.origin),
  );
  const downloads = report ? [wrn, ...(glb ? [glb] : [])] : [];
  return { job, world, settings: placed, seeds, report, downloads, remarks };
}
