import assert from "node:assert/strict";
import { test } from "node:test";
import { WebGPUCoordinateSystem } from "three";
import { NONE, VisibleSet } from "warren";
import type { DepthRange } from "warren";
import { at, cameraAt, namesOf, viewProjection } from "./support/checks.js";
import { openHouse } from "./support/house.js";

const level = await openHouse();
const towardsGate = cameraAt(at(1, 1.5, 5.5), at(10, 1, 4));

function lampsIn(set: VisibleSet): string[] {
  return namesOf(level, set.objects)
    .filter((name) => name.endsWith("_lamp"))
    .sort();
}

test("a view goes through an open door, and not through a closed one", () => {
  const set = new VisibleSet(level);
  const monster = { min: at(9, 0, 4), max: at(10, 2, 5) };
  set.gatherView(viewProjection(towardsGate));
  assert.equal(set.viewerCell, level.locate(towardsGate.position));
  assert.ok([...set.cells].includes(level.locate(at(9, 1, 5))));
  assert.ok(set.mayInclude(monster) && !lampsIn(set).includes("east_lamp"));

  level.doors[0].closed = true;
  set.gatherView(viewProjection(towardsGate));
  level.doors[0].closed = false;
  assert.ok(!set.mayInclude(monster) && !lampsIn(set).includes("middle_lamp"));
});

test("ranges and primitives hold what a ray from the eye hits", () => {
  const set = new VisibleSet(level);
  set.gatherView(viewProjection(towardsGate));
  const { triangles } = level.drawMesh();
  const hit = level.castRay(towardsGate.position, at(20, 1, 4));
  assert.ok(hit);
  const range = [...set.ranges].find(({ first, count }) =>
    triangles.subarray(first, first + count).includes(hit.triangle),
  );
  assert.equal(range?.material, hit.material);
  assert.deepEqual(
    [...set.primitives].find(({ object }) => object === hit.object),
    { object: hit.object, primitive: 0, material: hit.material },
  );
});

test("the listing sets the grain and joins ranges", () => {
  const sets = [{}, { drawCost: 1000 }, { grain: "objects" as const }].map(
    (listing) => new VisibleSet(level, listing),
  );
  for (const set of sets) set.gatherView(viewProjection(towardsGate));
  const [plain, joined, coarse] = sets;
  assert.ok(joined.ranges.length < plain.ranges.length);
  assert.deepEqual(
    [coarse.ranges.length, coarse.primitives.length, coarse.objects.length],
    [0, 0, plain.objects.length],
  );
});

test("the depth range places the near plane", () => {
  const camera = cameraAt(at(3, 1.5, 1), at(3, 1.5, 6));
  Object.assign(camera, {
    near: 2,
    coordinateSystem: WebGPUCoordinateSystem,
  }).updateProjectionMatrix();
  const set = new VisibleSet(level);
  const includesBoxWithinNear = (depth: DepthRange) => {
    set.gatherView(viewProjection(camera), depth);
    return set.mayInclude({ min: at(2.9, 1.4, 2.4), max: at(3.1, 1.6, 2.6) });
  };
  assert.deepEqual(
    [includesBoxWithinNear("zero-to-one"), includesBoxWithinNear("minus-one-to-one")],
    [false, true],
  );
  assert.throws(() => includesBoxWithinNear("deep" as DepthRange), /depth range must be one of/);
});

test("a cell lists what it may see", () => {
  const set = new VisibleSet(level);
  set.gatherFromCell(NONE);
  assert.deepEqual(lampsIn(set), ["east_lamp", "middle_lamp", "west_lamp"]);
  const [west, middle] = [3, 10].map((x) => level.locate(at(x, 2, 5)));
  set.gatherFromCell(west);
  assert.equal(set.viewerCell, west);
  assert.ok([...set.cells].includes(middle) && level.canSee(west, middle));
  assert.ok(level.canSeeBox(west, { min: at(9, 0, 4), max: at(10, 2, 5) }));
  assert.ok(!level.canSeeBox(west, { min: at(6.4, 1, 1), max: at(6.6, 2, 2) }));
});

test("each kind of light finds its casters", () => {
  const casters = new VisibleSet(level);
  const position = at(17, 2.5, 3);
  casters.gatherCasters({ kind: "point", position, range: 4 });
  assert.deepEqual(lampsIn(casters), ["east_lamp"]);
  const view = new VisibleSet(level);
  const isLitFrom = (x: number) => {
    view.gatherView(viewProjection(cameraAt(at(x, 1.5, 3), at(x, 0, 3.1))));
    return view.mayBeLitBy(casters);
  };
  assert.deepEqual([isLitFrom(17), isLitFrom(3)], [true, false]);

  casters.gatherCasters({ kind: "point", position, range: 1 });
  assert.deepEqual(lampsIn(casters), []);
  for (const [coneDegrees, lamps] of [
    [20, []],
    [120, ["east_lamp"]],
  ] as const) {
    casters.gatherCasters({
      kind: "spot",
      position,
      direction: at(1, -1, 0),
      range: 4,
      coneDegrees,
    });
    assert.deepEqual(lampsIn(casters), lamps);
  }
  casters.gatherCasters({
    kind: "sun",
    direction: at(0, -1, 0),
    receivers: { min: at(9, 0, 2), max: at(11, 1, 4) },
  });
  assert.deepEqual(lampsIn(casters), ["middle_lamp"]);
});

test("a view all round stops at a closed door", () => {
  const set = new VisibleSet(level);
  const eyes = { min: at(2, 1, 4.8), max: at(2.4, 1.4, 5.2) };
  const monster = { min: at(9, 0, 4), max: at(10, 2, 5) };
  for (const closed of [true, false]) {
    level.doors[0].closed = closed;
    set.gatherAround(eyes);
    assert.equal(set.mayInclude(monster), !closed);
  }
});
