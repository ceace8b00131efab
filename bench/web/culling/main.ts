// Measures SceneCuller on a level in Chromium, with the oldest three.js and the newest.
import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import type { Page } from "playwright-core";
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

/** The first rounds run before the engine has optimised the code, so the median is taken. */
const ROUNDS = 15;

/** Gives the milliseconds of processor time that the page's thread spends on some work. */
async function timeInPage(page: Page, work: () => Promise<void>): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const now = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
  };
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = await now();
    await work();
    times.push((await now()) - start);
  }
  await session.detach();
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

async function measure(page: Page) {
  const bench = await page.evaluateHandle((it) => globalThis.openCullingBench(it), job);
  const differingPixels = await bench.evaluate((it) => it.comparePixels());
  const triangles = await bench.evaluate((it) => it.countTriangles());
  const time = async (withRender: boolean) => {
    const work = () =>
      bench.evaluate((it, flag) => {
        it.updateForEachCamera(flag);
      }, withRender);
    return ((await timeInPage(page, work)) / cameras.length).toFixed(3);
  };
  return {
    three: await bench.evaluate((it) => it.revision),
    triangles,
    milliseconds: { update: await time(false), updateAndInRender: await time(true) },
    differingPixels,
  };
}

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
    console.log(JSON.stringify(await measure(page)));
    await page.close();
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
