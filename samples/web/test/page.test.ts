import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { COMPILED_HOUSE, HOUSE } from "../../../runtime/js/test/support/house.js";
import { drop, openBrowser, PAGE_FOLDER, takeOver } from "./browser.js";
import { compare } from "./compare.js";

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

async function play(seconds: number): Promise<void> {
  await game.evaluate((it, ticks) => {
    for (let tick = 0; tick < ticks; tick++) it.advance(1 / 60);
  }, 60 * seconds);
}

/** Holds W and steers, for at most six seconds. Returns how far from the goal the feet end up. */
async function walkTo(x: number, y: number, z: number): Promise<number> {
  await page.keyboard.down("KeyW");
  const miss = await game.evaluate(
    (it, goal) => {
      const { centre, camera } = it.player;
      for (
        let tick = 0;
        tick < 360 && Math.hypot(goal.x - centre.x, goal.z - centre.z) > 0.05;
        tick++
      ) {
        camera.rotation.set(0, Math.atan2(centre.x - goal.x, centre.z - goal.z), 0);
        it.advance(1 / 60);
      }
      return centre.distanceTo(goal);
    },
    { x, y: y + 0.9, z },
  );
  await page.keyboard.up("KeyW");
  return miss;
}

async function assertReaches(...route: [number, number, number][]): Promise<void> {
  for (const feet of route)
    assert.ok((await walkTo(...feet)) < 0.1, `it stops short of ${feet.join()}`);
}

async function messageMatching(tab: Page, pattern: RegExp): Promise<void> {
  await tab.locator("#message", { hasText: pattern }).waitFor();
  assert.ok(await tab.locator("#progress").isHidden());
}

test("a walk goes through the door once it is opened, and up the stairs", async () => {
  await assertReaches([0, 0, 9.5]);
  assert.ok((await walkTo(7, 0, 9.5)) > 2.5, "the shut door lets it through");
  assert.equal(await page.textContent("#prompt"), "E opens guardroom_door");
  await page.keyboard.press("KeyE");
  await play(1);
  await assertReaches([7, 0, 9.5], [0, 0, 9.5], [0, 0, 5], [-8, 0, 5], [-8, 4, -4.5]);
});

test("a walk into the pool goes under water, and a swim comes up again", async () => {
  await page.keyboard.press("KeyR");
  await play(0.1);
  await assertReaches([0, 0, 9], [-6, 0, 9], [-6, 0, 12]);
  await walkTo(-11, -2.4, 12);
  const isUnderWater = async () => {
    await play(4);
    await game.evaluate((it) => {
      it.draw();
    });
    return page.locator("#underwater").isVisible();
  };
  assert.ok(await isUnderWater());
  await page.keyboard.down("Space");
  assert.ok(!(await isUnderWater()));
  await page.keyboard.up("Space");
  assert.equal(await page.textContent("#place"), "the bath");
});

test("the mouse turns the view, and C switches culling", async () => {
  await page.keyboard.press("KeyR");
  await play(0.1);
  const shown = async () => {
    await game.evaluate((it) => {
      it.draw();
      it.draw();
    });
    return Number((await page.textContent("#triangles"))?.replace(",", ""));
  };
  const culled = await shown();
  await page.keyboard.press("KeyC");
  await play(0.1);
  assert.ok(culled > 0 && culled < (await shown()));

  await page.mouse.move(20, 100);
  await page.mouse.down();
  await page.mouse.move(120, 100, { steps: 4 });
  await play(0.1);
  const yaw = await game.evaluate((it) => it.player.camera.rotation.y);
  assert.ok(yaw < -0.1 && yaw > -0.4, `it turned by ${yaw}`);
  await page.mouse.up();
});

test("bad files are named, as text, and the level stays", async () => {
  await drop(page, { "notes.txt": Buffer.from("") });
  await messageMatching(page, /^Drop a \.glb/);
  await drop(page, { "<b>house.glb": Buffer.from(HOUSE), "<i>house.wrn": Buffer.from(HOUSE) });
  await messageMatching(page, /^<i>house\.wrn: cannot load/);
  await drop(page, { "broken.glb": COMPILED_HOUSE, "house.wrn": COMPILED_HOUSE });
  await messageMatching(page, /^broken\.glb: /);
  await drop(page, {
    "house.glb": Buffer.from(HOUSE),
    "other.wrn": readFileSync(`${PAGE_FOLDER}/sample.wrn`),
  });
  await messageMatching(page, /^other\.wrn: .* differs/);
  assert.ok(await game.evaluate((it) => it === globalThis.game));
});

test("a user's own files may be dropped one after the other", async () => {
  await drop(page, { "house.glb": Buffer.from(HOUSE) });
  await messageMatching(page, /Now drop the \.wrn .* house\.glb/);
  await drop(page, { "house.wrn": COMPILED_HOUSE });
  const { differingPixels, triangles } = await compare(
    await takeOver(page),
    [0.5, 1.5, 2, 1, 0, 0],
  );
  assert.equal(differingPixels, 0);
  assert.ok(triangles[0] > 0 && triangles[0] < 0.7 * triangles[1]);
});

test("it shows progress, and says when a file is missing", async () => {
  const tab = await browser.newPage();
  await tab.route("**/sample.wrn", async (route) => {
    await tab.locator('#progress[value="0.5"]').waitFor();
    await route.fulfill({ status: 404 });
  });
  await tab.goto(browser.url);
  await messageMatching(tab, /^sample\.wrn is missing.*404/);
  await tab.close();
});

test("it says when WebGL2 is missing", async () => {
  const tab = await browser.newPage();
  await tab.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  await tab.goto(browser.url);
  await messageMatching(tab, /needs WebGL2/);
  await tab.close();
});
