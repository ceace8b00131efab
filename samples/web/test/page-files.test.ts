import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { compile, COMPILED_HOUSE, HOUSE } from "../../../runtime/js/test/support/house.js";
import { drop, openBrowser, takeOver } from "./browser.js";
import { compare } from "./compare.js";
import { glbOf, mapOf, objOf, RED_PNG, roof, split, yard } from "./levels.js";
import type { Block } from "./levels.js";

const ROOM = [...yard(6), roof(6)];
const ROOM_GLB = glbOf(ROOM);

const browser = await openBrowser();
after(() => browser.close());
const page = await browser.newPage();
// The sample's shadows take the processor long to draw, so a bare room stands in for it.
await page.route("**/sample.glb", (route) => route.fulfill({ body: ROOM_GLB }));
await page.route("**/sample.wrn", (route) => route.fulfill({ body: compile(ROOM_GLB) }));
await page.goto(browser.url);
await takeOver(page);

/** Waits for the page to finish, and gives what it then says. That is nothing if a level opened. */
async function outcome(): Promise<string> {
  await page.locator("#progress").waitFor({ state: "hidden" });
  return (await page.isVisible("#status")) ? page.innerText("#message") : "";
}

async function give(files: Record<string, Buffer>): Promise<string> {
  await drop(page, files);
  return outcome();
}

async function downloads(): Promise<Record<string, Buffer>> {
  const entries = await page.evaluate(() =>
    Promise.all(
      Array.from(document.querySelectorAll("a"), async ({ download, href }) => {
        const bytes = await (await fetch(href)).arrayBuffer();
        return [download, [...new Uint8Array(bytes)]] as const;
      }),
    ),
  );
  return Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

/** The red, green and blue in the middle of the view, when the player looks so far up. */
async function colourAt(pitch: number): Promise<number[]> {
  return (await takeOver(page)).evaluate((game, x) => {
    game.player.camera.rotation.x = x;
    game.draw();
    const gl = game.renderer.getContext();
    const pixels = new Uint8Array(4 * 81);
    const [left, bottom] = [gl.drawingBufferWidth / 2 - 4, gl.drawingBufferHeight / 2 - 4];
    gl.readPixels(left, bottom, 9, 9, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const mean = (channel: number) =>
      pixels.reduce((sum, value, at) => (at % 4 === channel ? sum + value / 81 : sum), 0);
    return [0, 1, 2].map(mean);
  }, pitch);
}

async function isRed(): Promise<boolean> {
  const [red, green] = await colourAt(-1.2);
  return red > 2 * green;
}

async function findings(): Promise<string> {
  return (await page.textContent("#findings")) ?? "";
}

async function centre(): Promise<number[]> {
  const game = await takeOver(page);
  return game.evaluate(({ player }) => player.centre.toArray().map((x) => Number(x.toFixed(1))));
}

test("with no lights or materials, floors and walls differ and neither is washed out", async () => {
  const [floor, wall] = [await colourAt(-1.2), await colourAt(0)];
  assert.ok(wall[0] > floor[0] + 30, `${floor.join()} and ${wall.join()}`);
  assert.ok([...floor, ...wall].every((value) => value > 40 && value < 220));
});

test("a bad file is named with its fault, as text, and Esc closes that", async () => {
  const shown = await takeOver(page);
  const wrn = { "house.wrn": COMPILED_HOUSE };
  const damaged = Buffer.from(HOUSE).fill("?", 20, 30);
  const cases: [Record<string, Buffer>, RegExp][] = [
    [{ "<b>cut.glb": ROOM_GLB.subarray(0, 999) }, /^<b>cut\.glb is cut short/],
    [{ "cut.glb": ROOM_GLB.subarray(0, 7), ...wrn }, /^cut\.glb is cut short/],
    [{ "empty.glb": Buffer.alloc(0) }, /^empty\.glb is empty/],
    [{ "photo.glb": RED_PNG }, /^photo\.glb is a PNG picture/],
    [{ "damaged.glb": damaged }, /^damaged\.glb: .*JSON/],
    [{ "damaged.glb": damaged, ...wrn }, /^damaged\.glb is damaged/],
    [{ "room.glb": ROOM_GLB, "<i>room.wrn": ROOM_GLB }, /^<i>room\.wrn: cannot load/],
    [{ "room.glb": ROOM_GLB, ...wrn }, /^house\.wrn was not compiled from room\.glb/],
    [{ "room.fbx": ROOM_GLB }, /room\.fbx\. Export it as a \.glb/],
  ];
  for (const [files, words] of cases) {
    assert.match(await give(files), words);
    await page.keyboard.press("Escape");
    assert.ok(await page.isHidden("#status"));
  }
  assert.ok(await shown.evaluate((it) => it === globalThis.game));
});

test("a .wrn waits for its own .glb, and is not paired with another level", async () => {
  const wrn = { "level.wrn": COMPILED_HOUSE };
  assert.match(await give(wrn), /^Now drop the \.glb that level\.wrn/);
  assert.match(await give({ "photo.png": RED_PNG }), /^photo\.png is not a level/);
  assert.equal(await give({ "room.glb": ROOM_GLB }), "");
  assert.deepEqual(await downloads(), { "room.wrn": compile(ROOM_GLB) });

  assert.match(await give(wrn), /^Now drop/);
  assert.equal(await give({ "house.glb": Buffer.from(HOUSE) }), "");
  assert.deepEqual(await downloads(), {}, "it was compiled again");
  const { differingPixels, triangles } = await compare(
    await takeOver(page),
    [0.5, 1.5, 2, 1, 0, 0],
  );
  assert.equal(differingPixels, 0);
  assert.ok(triangles[0] > 0 && triangles[0] < 0.7 * triangles[1]);
});

test("a .gltf asks for its buffer, and starts at the seed of its settings", async () => {
  const [gltf, bin] = split(ROOM_GLB, "data/my%20room.bin");
  assert.match(await give({ "room.gltf": gltf }), /^room\.gltf needs data\/my room\.bin/);
  const settings = Buffer.from('{ "seeds": [[5, 2, 1]] } // By the far wall.');
  assert.equal(await give({ "My Room.bin": bin, "room.json": settings }), "");
  assert.deepEqual(await centre(), [5, 0.9, 1]);
});

test("an .obj takes its materials and images from later drops", async () => {
  assert.equal(await give({ "room.obj": objOf(ROOM) }), "");
  assert.match(await findings(), /lacks room\.mtl/);
  assert.equal(
    await give({ "room.mtl": Buffer.from("newmtl paint\nmap_Kd C:\\art\\red.png") }),
    "",
  );
  assert.ok(!(await isRed()));
  assert.equal(await give({ "red.png": RED_PNG }), "");
  assert.ok(await isRed());
});

test("a .map is chosen from a folder, and has its textures, its door and its lights", async (context) => {
  const door: Block = [
    [2, 0, 0],
    [2.25, 3, 2],
  ];
  const folder = mkdtempSync(join(tmpdir(), "warren-"));
  context.after(() => {
    rmSync(folder, { recursive: true });
  });
  const files = {
    "maps/room.map": mapOf(ROOM, door, 150),
    "art/paint.png": RED_PNG,
    "a.glb": ROOM_GLB,
  };
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  await page.setInputFiles("#folder", folder);
  await page.locator("#choices button", { hasText: "maps/room.map" }).click();
  assert.equal(await outcome(), "");
  assert.deepEqual(Object.keys(await downloads()), ["room.wrn", "room.glb"]);
  assert.ok(await isRed(), "it lacks its texture");

  const game = await takeOver(page);
  const walk = async () => {
    await page.keyboard.down("KeyW");
    await game.evaluate((it) => {
      for (let tick = 0; tick < 20; tick++) it.advance(0.1);
    });
    await page.keyboard.up("KeyW");
    return centre();
  };
  assert.deepEqual(await walk(), [1.7, 0.9, 1]);
  await page.keyboard.press("KeyE");
  assert.deepEqual(await walk(), [5.7, 0.9, 1]);
});

test("a hole is listed, drawn and shown from the air, from where one can land", async () => {
  const shortWall: Block = [
    [6, 0, 0],
    [7, 3, 5],
  ];
  assert.equal(await give({ "leaky.glb": glbOf(ROOM.with(4, shortWall)) }), "");
  assert.equal(await page.textContent("#verdict"), "1 hole");
  assert.match(await findings(), /A hole of (3|2\.99) m², beside <b>block/);
  await page.click("#findings .hole button");
  const game = await takeOver(page);
  const middle = await game.evaluate((it) => {
    it.draw();
    const { position } = it.helper.holes.geometry.attributes;
    const corner = it.player.centre.clone().fromBufferAttribute(position, 0);
    return it.helper.holes.visible && it.camera === it.orbit.camera && corner.project(it.camera).z;
  });
  assert.ok(middle && Math.abs(middle) < 1);

  assert.equal(await give({ "yard.glb": glbOf(yard(20)) }), "");
  await page.click("text=Orbit");
  await (
    await takeOver(page)
  ).evaluate((it) => {
    it.draw();
  });
  await page.mouse.dblclick(640, 360);
  assert.ok(await page.isChecked("#walking"));
  assert.equal((await centre())[1], 0.9);
});

test("a level in millimetres is scaled by itself, and any level by hand", async () => {
  assert.equal(await give({ "large.glb": glbOf(ROOM, { scale: [1000, 1000, 1000] }) }), "");
  assert.equal(await page.inputValue("#scale"), "0.001");
  assert.match(await page.innerText("#facts"), /^8 by 8 m, and 5 m high/);

  const zUp = { scale: [10, 10, 10], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
  assert.equal(await give({ "turned.glb": glbOf(ROOM, zUp) }), "");
  await page.fill("#scale", "0.1");
  await page.check("#z-up");
  await page.press("#scale", "Enter");
  assert.equal(await outcome(), "");
  assert.match(await page.innerText("#facts"), /^8 by 8 m, and 5 m high/);
  const [floor, wall] = [await colourAt(-1.2), await colourAt(0)];
  assert.ok(wall[0] > floor[0] + 30, "the scene is not where the level is");

  const saved = await downloads();
  assert.equal(await give({ "turned.glb": glbOf(ROOM, zUp), ...saved }), "");
  assert.deepEqual([await page.inputValue("#scale"), await page.isChecked("#z-up")], ["0.1", true]);
});

test("a compile shows its progress, and can be cancelled", async () => {
  const shown = await takeOver(page);
  const cancelled = page.evaluate(
    () =>
      new Promise((resolve) => {
        const bar = document.querySelector("progress");
        const observer = new MutationObserver(() => {
          if (!bar?.value) return;
          observer.disconnect();
          resolve(document.getElementById("message")?.textContent);
          document.getElementById("dismiss")?.click();
        });
        observer.observe(document.body, { subtree: true, attributeFilter: ["value"] });
      }),
  );
  await drop(page, { "room.glb": ROOM_GLB });
  assert.match(String(await cancelled), /^Compiling room\.glb/);
  assert.equal(await outcome(), "");
  assert.ok(await shown.evaluate((it) => it === globalThis.game));
});
