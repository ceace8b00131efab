// The package as a user gets it: packed, and installed in an empty folder outside the checkout.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { openBothBrowsers, PAGE_FOLDER } from "./browser.js";

export const checkout = fileURLToPath(new URL("../../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "warren-user-"));
export const browsers = await openBothBrowsers(folder);
after(async () => {
  await browsers.close();
  rmSync(folder, { recursive: true });
});

export function run(program: string, ...words: string[]): string {
  return execFileSync(program, words, { cwd: folder, encoding: "utf8" });
}

export function write(name: string, text: string): void {
  writeFileSync(join(folder, name), text);
}

/** Bundles `name`.js for `name`.html. What the folder lacks, such as three.js, is the checkout's. */
export async function writePage(name: string, script: string): Promise<void> {
  write(`${name}.js`, script);
  await build({
    entryPoints: [`${name}.js`],
    outfile: `${name}-bundle.js`,
    bundle: true,
    format: "esm",
    absWorkingDir: folder,
    nodePaths: [join(checkout, "node_modules")],
  });
  write(`${name}.html`, `<script type="module" src="${name}-bundle.js"></script>`);
}

// The package is built already.
run("npm", "pack", "--silent", "--ignore-scripts", join(checkout, "runtime/js"));
const [archive] = readdirSync(folder);
write("package.json", '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
copyFileSync(join(PAGE_FOLDER, "sample.wrn"), join(folder, "sample.wrn"));
for (const ending of ["wrn", "glb"])
  copyFileSync(join(PAGE_FOLDER, `sample.${ending}`), join(folder, `castle.${ending}`));
