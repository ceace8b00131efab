// Measures SceneCuller on a level in Chromium, with the oldest three.js and the newest.
import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { openBrowser } from "../../../samples/web/test/browser.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" }, pictures: { type: "string", default: "12" } },
});
if (positionals.length !== 3) throw new Error("give a .glb, its .wrn and a table of cameras");
const [glb, wrn, table] = positionals;
const rows = readFileSync(table, "utf8").trim().split("\n");
const cameras = rows.map((row) => row.trim().split(/\s+/).map(Number));
const job = { cameras, scale: Number(values.scale), pictures: Number(values.pictures) };

const checkout = fileURLToPath(new URL("../../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "warren-culling-"));
copyFileSync(glb, join(folder, "level.glb"));
copyFileSync(wrn, join(folder, "level.wrn"));
cpSync(join(checkout, "node_modules/three/examples/jsm/libs/draco/gltf"), folder, {
  recursive: true,
});
const browser = await openBrowser(folder);
try {
  for (const three of ["three-oldest", "three"]) {
    await build({
      entryPoints: ["bench/web/culling/page.ts"],
      outfile: join(folder, `${three}.js`),
      bundle: true,
      format: "esm",
      alias: { three },
      absWorkingDir: checkout,
    });
    writeFileSync(join(folder, "index.html"), `<script type="module" src="${three}.js"></script>`);
    const page = await browser.newPage();
    await page.goto(browser.url);
    console.log(JSON.stringify(await page.evaluate((it) => globalThis.measureCulling(it), job)));
    await page.close();
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
