// Decides what each drop means, given those before it.
import { messageOf } from "./faults.js";
import { FileSet, folderOf, hasEnding, listOf, stemOf } from "./file-set.js";
import { MismatchError, readLevel } from "./opening.js";
import type { Job } from "./opening.js";
import { createButton } from "./page.js";
import { MAP_IMAGES } from "./references.js";
import { downloadSample } from "./sample.js";
import { isSettingsFile } from "./settings.js";
import { say, Task } from "./status.js";

const GLTF = [".glb", ".gltf"];
const SOURCES = [...GLTF, ".obj", ".map"];
const GAME_FILES = [...MAP_IMAGES, ".wad", ".pak", ".pk3", ".shader", ".lmp", ".pcx", ".wal_json"];
const NATIVE_SOURCES = [".fbx", ".dae", ".ifc", ".3ds", ".ply", ".stl", ".blend"];

async function isOfUse(file: File, { source, files }: Job): Promise<boolean> {
  const isForMap = hasEnding(source, ".map") && hasEnding(file, ...GAME_FILES);
  return isForMap || files.lacks(file) || isSettingsFile(file);
}

function adviceFor(files: readonly File[]): string {
  const foreign = files.find((file) => hasEnding(file, ...NATIVE_SOURCES));
  if (foreign) return `This page cannot read ${foreign.name}. Export it as a .glb.`;
  const names = listOf(files.map(({ name }) => name));
  const fault = files.length === 1 ? `${names} is not a level` : `There is no level in ${names}`;
  return `${files.length === 0 ? "That has no files" : fault}. Drop a .glb, .gltf, .obj or .map.`;
}

export class Intake {
  readonly #enter: (job: Job, task: Task) => Promise<void>;
  #task?: Task;
  /** The user's latest level, even if it failed, since a later drop may bring what it lacks. */
  #job?: Job;
  /** What came with no level, and goes to the next. */
  #spare: File[] = [];
  /** One that came with no glTF. The next glTF gets it only if they fit. */
  #wrn?: File;

  /** `enter` shows a level, and hides the task's progress. */
  constructor(enter: (job: Job, task: Task) => Promise<void>) {
    this.#enter = enter;
  }

  openSample(): void {
    this.#start(async (task) => {
      const [source, wrn] = await downloadSample(task);
      await this.#enter({ source, wrn, files: new FileSet([]) }, task);
    });
  }

  open(job: Job): void {
    this.#start((task) => this.#open(job, task));
  }

  receive(read: () => File[] | Promise<File[]>): void {
    this.#start(async (task) => {
      const files = await read();
      task.signal.throwIfAborted();
      const sources = files.filter((file) => hasEnding(file, ...SOURCES));
      const wrn = files.find((file) => hasEnding(file, ".wrn"));
      if (sources.length > 1) this.#offer(sources, files);
      else if (sources.length === 1) await this.#takeSource(sources[0], files, wrn, task);
      else if (wrn) await this.#takeWrn(wrn, task);
      else await this.#takeOthers(files, task);
    });
  }

  /** One thing at a time, so that the last to be given is the one that stays. */
  #start(work: (task: Task) => Promise<void>): void {
    this.#task?.cancel();
    const task = (this.#task = new Task());
    task.show("Reading");
    work(task).catch((error: unknown) => {
      if (!task.signal.aborted) say(messageOf(error));
    });
  }

  #open(job: Job, task: Task): Promise<void> {
    task.signal.throwIfAborted();
    this.#job = { ...job, files: new FileSet(job.files.all) };
    return this.#enter(this.#job, task);
  }

  /** Returns false, and changes nothing, if the .wrn is another level's. */
  async #tryPair(job: Job, wrn: File, task: Task): Promise<boolean> {
    if (!hasEnding(job.source, ...GLTF)) return false;
    const pair = { ...job, wrn };
    try {
      await this.#enter(pair, task);
    } catch (error) {
      if (error instanceof MismatchError) return false;
      throw error;
    }
    this.#job = pair;
    return true;
  }

  #offer(sources: File[], files: File[]): void {
    const stemPath = ({ name }: File) => folderOf(name) + stemOf(name);
    const choices = sources
      .sort((a, b) => a.name.localeCompare(b.name))
      .map((source) =>
        createButton(source.name, () => {
          const isOwn = (file: File) =>
            hasEnding(file, ".wrn") && stemPath(file) === stemPath(source);
          this.#start((task) => this.#takeSource(source, files, files.find(isOwn), task));
        }),
      );
    say("Which level?", choices);
  }

  async #takeSource(source: File, given: File[], wrn: File | undefined, task: Task): Promise<void> {
    const job = { source, files: new FileSet([...this.#spare, ...given]) };
    const waiting = this.#wrn;
    this.#spare = [];
    this.#wrn = undefined;
    this.#job = job;
    if (wrn && hasEnding(source, ...GLTF)) await this.#open({ ...job, wrn }, task);
    else if (!waiting || !(await this.#tryPair(job, waiting, task))) await this.#open(job, task);
  }

  async #takeWrn(wrn: File, task: Task): Promise<void> {
    this.#wrn = undefined;
    (await readLevel(wrn)).dispose();
    // A glTF that could not be opened is no reason to refuse this file.
    if (this.#job && (await this.#tryPair(this.#job, wrn, task).catch(() => false))) return;
    task.signal.throwIfAborted();
    this.#wrn = wrn;
    say(`Now drop the .glb that ${wrn.name} was compiled from.`);
  }

  async #takeOthers(files: File[], task: Task): Promise<void> {
    const job = this.#job;
    for (const file of files)
      if (job && (await isOfUse(file, job)))
        return this.#open({ ...job, files: new FileSet([...job.files.all, ...files]) }, task);
    this.#spare.push(...files);
    throw new Error(adviceFor(files));
  }
}
