import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { openBrowser, takeOver } from "./browser.js";

const browser = await openBrowser();
after(() => browser.close());
const page = await browser.newPage();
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

  await page.mouse.move(500, 300);
  await page.mouse.down();
  await page.mouse.move(600, 300, { steps: 4 });
  await play(0.1);
  const yaw = await game.evaluate((it) => it.player.camera.rotation.y);
  assert.ok(yaw < -0.1 && yaw > -0.4, `it turned by ${yaw}`);
  await page.mouse.up();
  await page.waitForFunction(() => document.pointerLockElement, null, { polling: 20 });
  await page.evaluate(() => {
    document.exitPointerLock();
  });
});

test("a swimmer climbs out over the pool's rim", async () => {
  await page.keyboard.press("KeyR");
  await play(0.1);
  await assertReaches([0, 0, 9], [-6, 0, 9], [-6, 0, 12]);
  await walkTo(-11, -2.4, 12);
  await play(2);
  await page.keyboard.down("Space");
  await walkTo(-14, 0, 12);
  await page.keyboard.up("Space");
  await play(1);
  await assertReaches([-14, 0, 12]);
});

test("the counts leave out the shadow maps that a moving door has drawn anew", async () => {
  const [still, swinging] = await game.evaluate((it) => {
    const count = () => {
      it.draw();
      return document.getElementById("triangles")?.textContent;
    };
    const before = count();
    it.world.lighting.lamps[0].shadow.needsUpdate = true;
    return [before, count()];
  });
  assert.notEqual(still, "0");
  assert.equal(swinging, still);
});

test("Space jumps after a click on a control, and works one that Tab has reached", async () => {
  let dialogs = 0;
  page.on("filechooser", () => dialogs++);
  for (const control of ["#culling", "#choose-files"]) {
    await page.click(control);
    await page.keyboard.press("KeyR");
    await play(0.1);
    await page.keyboard.press("Space");
    await play(0.3);
    assert.ok((await game.evaluate((it) => it.player.centre.y)) > 1.5, `after ${control}`);
  }
  assert.equal(dialogs, 1);
  assert.ok(await page.isChecked("#culling"));
  await page.keyboard.press("Tab");
  await page.focus("#culling");
  await page.keyboard.press("Space");
  assert.ok(!(await page.isChecked("#culling")));
});

/** Every panel and control lies within the window, and clear of the others. */
async function assertLaidOut(width: number, height: number): Promise<void> {
  await page.setViewportSize({ width, height });
  const boxes = await page.evaluate(() => {
    for (const panel of document.querySelectorAll("details")) panel.open = true;
    return [...document.querySelectorAll("main .panel, #stick, #jump")]
      .filter((element) => element.checkVisibility())
      .map((element) => element.getBoundingClientRect().toJSON() as DOMRect);
  });
  assert.ok(boxes.length >= 4);
  for (const [index, a] of boxes.entries()) {
    assert.ok(a.left >= 0 && a.top >= 0 && a.right <= width && a.bottom <= height && a.height > 30);
    for (const b of boxes.slice(0, index))
      assert.ok(a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom);
  }
}

test("a small window has room for the panels and the keys", () => assertLaidOut(640, 400));

test("a phone can walk and look, with both thumbs at once", async () => {
  const device = await page.context().newCDPSession(page);
  await device.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 2 });
  await assertLaidOut(740, 360);
  await assertLaidOut(360, 640);
  await page.evaluate(() => {
    for (const panel of document.querySelectorAll("details")) panel.open = false;
  });
  await page.keyboard.press("KeyR");
  await play(0.1);

  const box = await page.locator("#stick").boundingBox();
  assert.ok(box);
  const left = { id: 0, x: box.x + box.width / 2, y: box.y + 10 };
  const touch = (type: "touchStart" | "touchMove", x: number) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints: [left, { id: 1, x, y: 300 }] });
  await touch("touchStart", 200);
  await play(1);
  await touch("touchMove", 300);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await play(0.1);
  const [z, yaw] = await game.evaluate(({ player }) => [player.centre.z, player.camera.rotation.y]);
  assert.ok(z < 9 && yaw < -0.3, `it is at ${z}, and has turned by ${yaw}`);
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
