import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { Level, LevelError, Mover, VisibleSet } from "warren";
import { assertNear, at, cameraAt, viewProjection } from "./support/checks.js";
import { COMPILED_HOUSE, HOUSE, openHouse } from "./support/house.js";

test("a level loads from an ArrayBuffer, and from a view at any offset", async () => {
  const padded = new Uint8Array(COMPILED_HOUSE.length + 3);
  padded.set(COMPILED_HOUSE, 3);
  for (const bytes of [padded.slice(3).buffer, padded.subarray(3), new DataView(padded.buffer, 3)])
    assertNear((await Level.fromBytes(bytes)).info.bounds.max, at(21, 4, 7));
});

test("a level loads from a URL, and a failure names it", async (context) => {
  const server = createServer(({ url }, response) => {
    if (url === "/gone.wrn") response.statusCode = 404;
    response.end(url === "/house.wrn" ? COMPILED_HOUSE : "<!doctype html>".repeat(20));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => {
    server.close().closeAllConnections();
  });
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  assert.ok((await Level.load(new URL("house.wrn", site))).info.sealed);
  await assert.rejects(Level.load(`${site}/gone.wrn`), {
    code: "unreadable",
    message: /gone\.wrn.*404/,
  });
  await assert.rejects(Level.load(`${site}/page.wrn`), {
    code: "not-a-level",
    message: /page\.wrn/,
  });
  await assert.rejects(Level.load(`${site}/house.wrn`, { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
});

test("a bad file is refused with its cause", async () => {
  const changed = (index: number) =>
    COMPILED_HOUSE.map((byte, place) => (place === index ? byte + 1 : byte));
  await assert.rejects(Level.fromBytes(HOUSE), LevelError);
  await assert.rejects(Level.fromBytes(new Uint8Array()), { code: "not-a-level" });
  await assert.rejects(Level.fromBytes(COMPILED_HOUSE.subarray(0, 2000)), {
    code: "damaged",
    message: /truncated|cut short/,
  });
  await assert.rejects(Level.fromBytes(changed(2000)), { code: "damaged", message: /checksum/ });
  await assert.rejects(Level.fromBytes(changed(8)), { code: "newer-format", message: /version/ });
});

test("a disposed level, and all that was made for it, throw", async () => {
  const level = await openHouse();
  const lift = level.placed(viewProjection(cameraAt(at(0, 0, 0), at(1, 0, 0))));
  const mover = new Mover([await openHouse(), lift]);
  const set = new VisibleSet(level);
  level.dispose();
  level.dispose();

  const point = at(1, 1, 1);
  for (const use of [
    () => level.locate(point),
    () => lift.castRay(point, point),
    () => level.triangle(0),
    () => (level.doors[0].closed = true),
    () => new Mover(level),
    () => new VisibleSet(level),
  ])
    assert.throws(use, /a level was used after it was disposed/);
  assert.throws(() => mover.move(point, point), /a mover was used after its level was disposed/);
  assert.throws(() => set.mayInclude(level.info.bounds), /a visible set was used after its level/);
});

test("disposing a mover leaves its level open", async () => {
  const level = await openHouse();
  const mover = new Mover(level);
  mover.dispose();
  assert.throws(() => mover.move(at(1, 1, 1), at(0, 0, 0)), /after it was disposed/);
  assert.ok(level.isBlocked(at(1, 1, 1), at(1, -1, 1)));
});

test("a refused file gives its memory back", async () => {
  // Together these pass the 2 GiB that the module may have.
  const junk = new Uint8Array(128 << 20);
  for (let round = 0; round < 17; round++)
    await assert.rejects(Level.fromBytes(junk), { code: "not-a-level" });
});

test("answers outlast a growth of memory, and queries go on", async () => {
  const level = await openHouse();
  const set = new VisibleSet(level);
  set.gatherView(viewProjection(cameraAt(at(1, 1.5, 1), at(6, 1.5, 1))));
  const objects = [...set.objects];
  const { positions } = level.drawMesh();
  const copy = [...positions];
  level.doors[0].closed = true;

  await assert.rejects(Level.fromBytes(new Uint8Array(300 << 20)), LevelError);
  assert.deepEqual([...set.objects], objects);
  assert.deepEqual([...positions], copy);
  assertNear(level.castRay(at(1, 1, 5), at(11, 1, 5))?.t, 0.55);
});
