// A Vite plug-in that compiles each level that a page imports.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdir, readFile, stat } from "node:fs/promises";
import { join, parse, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { Plugin, ResolvedConfig } from "vite";
import { pathOnWindows } from "./windows-paths.js";

export interface WarrenOptions {
  /** More flags of `warren compile`, for all levels or for the one of this path. */
  flags?: readonly string[] | ((file: string) => readonly string[]);
  /** A native `warren` to run in place of the package's. It is faster, and reads more formats. */
  tool?: string;
}

const SUFFIX = "?warren";
const PACKAGED_TOOL = [process.execPath, fileURLToPath(new URL("warren.cjs", import.meta.url))];

/** The files that a depfile names. Each has an empty rule, on a line of its own. */
async function inputsIn(depfile: string, root: string): Promise<string[]> {
  const lines = (await readFile(depfile, "utf8").catch(() => "")).split("\n").slice(1);
  return lines
    .filter((line) => /^\S.*:$/.test(line))
    .map((line) => line.slice(0, -1).replace(/\\([ #:])|\$(\$)/g, "$1$2"))
    .map((name) => resolve(root, process.platform === "win32" ? pathOnWindows(name) : name));
}

async function isUpToDate(output: string, inputs: readonly string[]): Promise<boolean> {
  const timeOf = (path: string) =>
    stat(path).then(
      ({ mtimeMs }) => mtimeMs,
      () => NaN,
    );
  const [made, ...changed] = await Promise.all([output, ...inputs].map(timeOf));
  return changed.every((time) => time <= made);
}

/**
 * With this plug-in, `import url from "./castle.glb?warren"` gives the URL of the compiled level.
 * From a `.map`, `import { mesh }` also gives that of its textured `.glb`.
 */
export default function warren({ flags = [], tool }: WarrenOptions = {}): Plugin {
  let config: ResolvedConfig;
  return {
    name: "warren",
    enforce: "pre",
    configResolved(resolved) {
      config = resolved;
    },
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const file = id.slice(0, -SUFFIX.length);
      const [program, ...words] = [
        ...(tool ? [tool] : PACKAGED_TOOL),
        ...["compile", file, ...(typeof flags === "function" ? flags(file) : flags)],
      ];
      // Each command has a folder of its own, so a change of flags compiles anew.
      const hash = createHash("sha256")
        .update(JSON.stringify([program, words]))
        .digest("hex");
      const folder = join(config.cacheDir, "warren", hash.slice(0, 16));
      const { name, ext } = parse(file);
      const [level, mesh, depfile] = [".wrn", ".glb", ".d"].map((end) => join(folder, name + end));
      const isMap = ext.toLowerCase() === ".map";
      const watchInputs = async () => {
        const inputs = [file, ...(await inputsIn(depfile, config.root))];
        for (const input of inputs) this.addWatchFile(input);
        return inputs;
      };

      const toolFile = tool ?? PACKAGED_TOOL[1];
      if (!(await isUpToDate(level, [toolFile, ...(await watchInputs())]))) {
        await mkdir(folder, { recursive: true });
        words.push("-o", level, "--depfile", depfile, ...(isMap ? ["--mesh", mesh] : []));
        const child = spawn(program, words, {
          cwd: config.root,
          stdio: ["ignore", "ignore", "pipe"],
        });
        const [said] = await Promise.all([text(child.stderr), once(child, "close")]);
        // The lines of progress begin with the seconds that have passed.
        const findings = said.replace(/^ *[\d.]+ s .*\n/gm, "").replaceAll(level, `${name}.wrn`);
        if (child.exitCode !== 0) this.error(findings.trim());
        if (findings) config.logger.info(findings.trim());
        await watchInputs();
      }

      const urlOf = (path: string) => JSON.stringify(`${path.replaceAll("\\", "/")}?url`);
      const exports = [`export { default } from ${urlOf(level)};`];
      if (isMap) exports.push(`export { default as mesh } from ${urlOf(mesh)};`);
      return exports.join("\n");
    },
  };
}
