import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Level } from "warren";
import { openBrowser, PAGE_FOLDER, takeOver } from "./browser.js";
import { compare } from "./compare.js";
import { scatterViewpoints } from "./viewpoints.js";

const browser = await openBrowser();
after(() => browser.close());
const page = await browser.newPage(0.25);
// When Chromium multisamples on the CPU, a hidden face that is seen edge-on may show through a wall.
await page.addInitScript(`{
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
}`);
await page.goto(browser.url);
const game = await takeOver(page);

test("fifty cameras see the same picture with culling and without, shadows included", async (context) => {
  const level = await Level.fromBytes(readFileSync(`${PAGE_FOLDER}/sample.wrn`));
  // Small maps, since the CPU draws thousands of them.
  await game.evaluate(({ world }) => {
    for (const { shadow } of world.lighting.lamps) {
      shadow.dispose();
      shadow.map = null;
      shadow.mapSize.set(128, 128);
    }
    world.lighting.redrawShadows();
  });
  const totals = { on: 0, off: 0, shaded: 0 };
  for (const viewpoint of scatterViewpoints(level, 50)) {
    const { differingPixels, shadedPixels, triangles } = await compare(game, viewpoint);
    assert.equal(differingPixels, 0, `from ${viewpoint.join()}`);
    totals.on += triangles[0];
    totals.off += triangles[1];
    totals.shaded += Number(shadedPixels > 100);
  }
  context.diagnostic(
    `${totals.on} triangles of ${totals.off}, with shadows in ${totals.shaded} views`,
  );
  assert.ok(totals.on < 0.7 * totals.off);
  assert.ok(totals.shaded > 25);
});
