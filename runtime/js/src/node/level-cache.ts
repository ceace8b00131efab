// Runs the tool only when an input has changed, and keeps what it made in a folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, parse, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { pathOnWindows } from "./windows-paths.js";

/** What one compile made, and from what. */
export interface Entry {
  level: string;
  /** Only a `.map` has one. */
  mesh?: string;
  /** When each input had last changed. It is null for one that changed during the compile. */
  inputs: Record<string, number | null>;
}

/** Unlike the time of writing, this also moves when an older file is copied or renamed into place. */
function changeTimeOf(path: string): Promise<number | null> {
  return stat(path).then(
    ({ ctimeMs }) => ctimeMs,
    () => null,
  );
}

/** The files that a depfile names. Each has an empty rule, on a line of its own. */
async function inputsIn(depfile: string, root: string): Promise<string[]> {
  return (await readFile(depfile, "utf8"))
    .split("\n")
    .slice(1)
    .filter((line) => /^\S.*:$/.test(line))
    .map((line) => line.slice(0, -1).replace(/\\([ #:])|\$(\$)/g, "$1$2"))
    .map((name) => resolve(root, process.platform === "win32" ? pathOnWindows(name) : name));
}

export async function isFresh({ level, inputs }: Entry): Promise<boolean> {
  for (const [input, time] of Object.entries(inputs))
    if (time === null || time !== (await changeTimeOf(input))) return false;
  return (await changeTimeOf(level)) !== null;
}

/** The latest compile of one source by one command. */
export class LevelCache {
  readonly #record: string;

  constructor(readonly folder: string) {
    this.#record = join(folder, "entry.json");
  }

  latest(): Promise<Entry | null> {
    return readFile(this.#record, "utf8")
      .then((json) => JSON.parse(json) as Entry)
      .catch(() => null);
  }

  /**
   * `tool` is the words that start it, and the last of those is its file. Gives what the tool said
   * too, and rejects with that if it fails. Each entry has new paths, which no page has cached.
   */
  async compile(tool: string[], source: string, flags: readonly string[], root: string) {
    await mkdir(this.folder, { recursive: true });
    const outputs = await mkdtemp(join(this.folder, "level-"));
    const { ctimeMs: start } = await stat(outputs);
    const { name, ext } = parse(source);
    const [level, glb, depfile] = [".wrn", ".glb", ".d"].map((end) => join(outputs, name + end));
    const mesh = ext.toLowerCase() === ".map" ? glb : undefined;

    const words = ["compile", source, ...flags, "-o", level, "--depfile", depfile];
    const [program, ...rest] = [...tool, ...words, ...(mesh ? ["--mesh", mesh] : [])];
    const child = spawn(program, rest, { cwd: root, stdio: ["ignore", "ignore", "pipe"] });
    const [told] = await Promise.all([text(child.stderr), once(child, "close")]);
    // The lines of progress begin with the seconds that have passed.
    const said = told
      .replace(/^ *[\d.]+ s .*\n/gm, "")
      .replaceAll(level, `${name}.wrn`)
      .trim();
    if (child.exitCode !== 0) {
      await rm(outputs, { recursive: true });
      throw new Error(said);
    }

    const entry: Entry = { level, mesh, inputs: {} };
    for (const input of [...tool.slice(-1), ...(await inputsIn(depfile, root))]) {
      const time = await changeTimeOf(input);
      entry.inputs[input] = time !== null && time < start ? time : null;
    }
    const old = await this.latest();
    await writeFile(this.#record, JSON.stringify(entry));
    // Only the name is trusted, since a project that was copied has the paths of the original.
    if (old)
      await rm(join(this.folder, basename(dirname(old.level))), {
        recursive: true,
        force: true,
      });
    return { entry, said };
  }
}
