import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import { Level, NONE } from "warren";
import { assertNear, at } from "./support/checks.js";
import { compile, HOUSE, openHouse } from "./support/house.js";

const level = await openHouse();
const [west, middle, east] = [3, 10, 17].map((x) => level.locate(at(x, 2, 3)));

test("the summary", async () => {
  const { bounds, sealed, hasPvs, hasTextureCoordinates, contents } = level.info;
  assertNear(bounds.min, at(-1, -1, -1));
  assert.deepEqual([sealed, hasPvs, hasTextureCoordinates, contents], [true, true, true, "all"]);

  const { info } = await Level.fromBytes(compile(HOUSE, "--origin=1.5,2,-3", "--vis=none"));
  assert.deepEqual(info.origin, { x: 1.5, y: 2, z: -3 });
  assert.deepEqual([info.hasPvs, info.hasTextureCoordinates], [false, false]);
  assertNear(info.area, level.info.area, 0.01);
});

test("objects, materials, markers and doors", () => {
  const pebbles = level.objects.filter(({ name }) => name === "pebbles");
  assert.deepEqual(
    pebbles.map(({ file, mesh, instance }) => [file, mesh, instance]),
    [
      [0, 0, 0],
      [0, 0, 1],
    ],
  );
  assert.deepEqual(
    [level.objects[1].name, level.objects[1].node, level.objects[1].instance],
    ["roof", 1, NONE],
  );
  assert.equal(level.materials.find(({ name }) => name === "paper")?.material, 2);
  assert.equal(level.objects.find(({ name }) => name === "step")?.properties.get("weight"), "40");
  assert.deepEqual([...level.materials[0].properties], [["footstep", "hard"]]);

  const [marker] = level.markers;
  assert.equal(marker.name, "spawn_é");
  assertNear(marker.position, at(1, 1, 5));
  assert.deepEqual(
    [...marker.properties],
    [
      ["lives", "3"],
      ["team", "red"],
    ],
  );
  assert.deepEqual(
    level.doors.map(({ name, closed }) => [name, closed]),
    [["gate", false]],
  );
});

test("a triangle", () => {
  const hit = level.castRay(at(0.3, 1, 0.4), at(0.3, 0, 0.4));
  assert.ok(hit);
  const { corners, object, kind, layers, door, isDetail, twoSided, primitive } = level.triangle(
    hit.triangle,
  );
  assert.deepEqual(
    corners.map(({ y }) => y),
    [0.25, 0.25, 0.25],
  );
  assert.deepEqual(
    [object, kind, layers, door, isDetail, twoSided, primitive],
    [hit.object, "detail", 1 << 3, NONE, true, false, 0],
  );
  assert.equal(level.triangle(13).indexInObject, 1);
  assert.equal(level.triangle(NONE).object, NONE);

  // The top of three.js's cube runs from (0, 1) at its north-west corner. A glTF's v runs down.
  const coordinates = level.textureCoordinates(hit);
  assertNear(coordinates?.u, 0.3);
  assertNear(coordinates?.v, 0.4);
});

test("the draw mesh holds the drawn triangles", () => {
  const { positions, indices, triangles } = level.drawMesh();
  assert.equal(indices.length, 3 * triangles.length);
  assert.ok(triangles.length > 96);
  for (const [place, triangle] of triangles.entries())
    for (const [which, corner] of level.triangle(triangle).corners.entries())
      assertNear(new Vector3().fromArray(positions, 3 * indices[3 * place + which]), corner, 0);
});

test("cells and portals", () => {
  assert.equal(level.locate(at(6.5, 1, 1)), NONE);
  const { min, max } = level.cells[west].bounds;
  assert.ok(min.x < 3 && max.x > 3 && min.z < 3 && max.z > 3);
  assertNear(max.y, 3, 0.01);
  const air = 3 * (3 * 36 + 2 * 2);
  assertNear(
    level.cells.reduce((sum, { volume }) => sum + volume, 0),
    air,
    1,
  );

  const index = level.portals.findIndex(({ door }) => door === 0);
  const { corners, normal, frontCell, backCell } = level.portals[index];
  assert.ok(corners.length >= 4);
  for (const { x } of corners) assertNear(x, 6.5, 0.01);
  assert.equal(level.locate(at(6.5 + 0.1 * normal.x, 1, 5)), frontCell);
  assert.ok(level.cells[backCell].portals.includes(index));
  assert.ok(level.passesThrough(index, at(5, 1, 5), at(8, 1, 5)));
  assert.ok(!level.passesThrough(index, at(5, 1, 5), at(6, 1, 5)));
});

test("cells along a segment and round a box", () => {
  const along = [...level.cellsAlong(at(3, 2, 3), at(17, 2, 3))];
  assert.deepEqual([along[0], along.at(-1)], [west, east]);
  assert.ok(along.includes(middle));
  const touched = [...level.cellsTouching({ min: at(3, 1, 2), max: at(10, 2, 3) })];
  assert.ok(touched.includes(west) && touched.includes(middle));
});

test("a closed door parts cells", () => {
  assert.ok(level.areConnected(west, east));
  level.doors[0].closed = true;
  assert.deepEqual(
    [level.areConnected(west, east), level.areConnected(middle, east)],
    [false, true],
  );
  level.doors[0].closed = false;
});

test("an object's bounds, and a point in a cell", () => {
  const barrier = level.objects.find(({ name }) => name === "barrier");
  assert.ok(barrier);
  assertNear(barrier.bounds.min, at(19, 0, 5));
  assertNear(barrier.bounds.max, at(20, 3, 6));
  const point = level.pointInCell(west);
  assert.equal(point && level.locate(point), west);
  assert.equal(level.pointInCell(NONE), null);
});
