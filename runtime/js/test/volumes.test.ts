import assert from "node:assert/strict";
import { test } from "node:test";
import { DEFAULT_LAYER, Shape, VisibleSet } from "warren";
import { assertNear, at, cameraAt, viewProjection } from "./support/checks.js";
import { openHouse } from "./support/house.js";

const level = await openHouse();
const [pond, vault] = ["pond", "vault"].map((wanted) =>
  level.volumes.findIndex(({ name }) => name === wanted),
);
const shape = Shape.sphere(0.5);

test("a volume's record", () => {
  const { bounds, object, layers, properties } = level.volumes[pond];
  assertNear(bounds.min, at(8, 0, 3));
  assertNear(bounds.max, at(12, 1, 6));
  assert.deepEqual(
    [level.objects[object].name, layers, properties.get("liquid")],
    ["pond", 1 << 2, "water"],
  );
});

test("volumes hold points and shapes, by layer", () => {
  assert.deepEqual([...level.volumesAt(at(9, 0.5, 4))], [pond]);
  assert.deepEqual([...level.volumesAt(at(9, 0.5, 4), { layers: DEFAULT_LAYER })], []);
  assert.deepEqual([...level.volumesAt(at(9, 1.4, 4))], []);
  assert.deepEqual([...level.volumesAt(at(9, 1.4, 4), { shape })], [pond]);
});

test("a move enters and leaves volumes in order", () => {
  const [from, to] = [at(7, 0.4, 4.2), at(17, 0.4, 4.2)];
  const crossings = [...level.crossVolumes(from, to)];
  assert.deepEqual(
    crossings.map(({ volume, enters }) => [volume, enters]),
    [
      [pond, true],
      [pond, false],
      [vault, true],
    ],
  );
  assertNear(crossings[1].t, 0.5);
  assertNear(crossings[1].point, at(12, 0.4, 4.2), 0.001);
  assertNear(crossings[1].normal, at(1, 0, 0));
  assertNear(level.crossVolumes(from, to, { shape, layers: DEFAULT_LAYER }).get(0).t, 0.75);
});

test("a view knows which volumes it may see", () => {
  const set = new VisibleSet(level);
  set.gatherView(viewProjection(cameraAt(at(1, 1.5, 5.5), at(10, 1, 4))));
  assert.deepEqual([set.mayIncludeVolume(pond), set.mayIncludeVolume(vault)], [true, false]);
});
