// A Vite plug-in that compiles each level that a page imports.
import { createHash } from "node:crypto";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin, ResolvedConfig } from "vite";
import { isFresh, LevelCache } from "./level-cache.js";

export interface WarrenOptions {
  /** More flags of `warren compile`, for all levels or for the one of this path. */
  flags?: readonly string[] | ((file: string) => readonly string[]);
  /** The path of a native `warren`, from the root. It is faster, and reads more formats. */
  tool?: string;
}

const SUFFIX = "?warren";
const PACKAGED_TOOL = [process.execPath, fileURLToPath(new URL("warren.cjs", import.meta.url))];

function exportOf(name: string, path: string): string {
  const url = JSON.stringify(`${path.replaceAll("\\", "/")}?url`);
  return `export { default as ${name} } from ${url};\n`;
}

/**
 * With this plug-in, `import url from "./castle.glb?warren"` gives the URL of the compiled level.
 * From a `.map`, `import { mesh }` also gives that of its textured `.glb`.
 */
export default function warren({ flags = [], tool }: WarrenOptions = {}): Plugin {
  let config: ResolvedConfig;
  // Compiles take turns, so that a later save is never overwritten by an earlier one.
  let turn = Promise.resolve("");

  async function load(file: string, watch: (input: string) => void): Promise<string> {
    const program = tool ? [resolve(config.root, tool)] : PACKAGED_TOOL;
    const ownFlags = typeof flags === "function" ? flags(file) : flags;
    // Each command has a folder of its own, so a change of flags compiles anew.
    const hash = createHash("sha256").update(JSON.stringify([program, file, ownFlags]));
    const cache = new LevelCache(join(config.cacheDir, "warren", hash.digest("hex").slice(0, 16)));

    let entry = await cache.latest();
    // If the compile fails, a save of any of these may mend it.
    for (const input of [file, ...Object.keys(entry?.inputs ?? {})]) watch(input);
    if (!entry || !(await isFresh(entry))) {
      config.logger.info(`warren: compiling ${basename(file)}`);
      const made = await cache.compile(program, file, ownFlags, config.root);
      if (made.said) config.logger.info(made.said);
      entry = made.entry;
      for (const input of Object.keys(entry.inputs)) watch(input);
    }
    return exportOf("default", entry.level) + (entry.mesh ? exportOf("mesh", entry.mesh) : "");
  }

  return {
    name: "warren",
    enforce: "pre",
    configResolved(resolved) {
      config = resolved;
    },
    load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const run = () => load(id.slice(0, -SUFFIX.length), this.addWatchFile.bind(this));
      return (turn = turn.then(run, run));
    },
  };
}
