import assert from "node:assert/strict";
import { test } from "node:test";
import { Level, Mover } from "warren";
import type { Vec3 } from "warren";
import { compile } from "../../../runtime/js/test/support/house.js";
import { SpawnFinder } from "../src/spawn.js";
import { glbOf, roof, yard } from "./levels.js";
import type { Block } from "./levels.js";

async function startIn(blocks: Block[], seeds: Vec3[] = []): Promise<Vec3 | undefined> {
  const level = await Level.fromBytes(compile(glbOf(blocks)));
  const spawn = new SpawnFinder(level, new Mover(level)).find(seeds);
  level.dispose();
  return spawn?.centre;
}

function slab(from: number, to: number, bottom: number, top: number): Block {
  return [
    [from, bottom, from],
    [to, top, to],
  ];
}

const YARDS = {
  "a yard with no roof": yard(8),
  "a room with a table in its middle": [...yard(8), roof(8), slab(3, 5, 0.7, 0.8)],
  "a yard with a low bed in its middle": [...yard(8), slab(2.5, 5.5, 0, 0.3)],
  "a room under a far wider roof": [...yard(8), slab(-20, 30, 3, 4)],
  "a yard on a vast plain": [...yard(8), slab(-900, 1000, -2, -1)],
};

for (const [name, blocks] of Object.entries(YARDS))
  test(`the start is on the floor of ${name}`, async () => {
    const start = await startIn(blocks);
    assert.ok(start);
    const { x, y, z } = start;
    assert.ok(Math.abs(y - 0.9) < 0.01 && x > 0 && x < 8 && z > 0 && z < 8, [x, y, z].join());
  });

test("the start is under the first seed that has a floor", async () => {
  const start = await startIn(yard(8), [
    { x: 50, y: 1, z: 50 },
    { x: 7, y: 2.5, z: 1 },
  ]);
  assert.deepEqual([start?.x, start?.y.toFixed(1), start?.z], [7, "0.9", 1]);
});
