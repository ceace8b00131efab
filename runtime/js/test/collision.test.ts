import assert from "node:assert/strict";
import { test } from "node:test";
import { Matrix4 } from "three";
import { DEFAULT_LAYER, Level, List, RayHit, Shape } from "warren";
import { assertNear, at, namesOf } from "./support/checks.js";
import { GltfWriter, SQUARE } from "./support/gltf.js";
import { compile, openHouse } from "./support/house.js";

const level = await openHouse();

test("a ray gives the first hit, for any {x, y, z}", () => {
  const hit = level.castRay({ x: 1, y: 1, z: 1.5 }, at(11, 1, 1.5));
  assert.ok(hit?.front);
  assertNear(hit.t, 0.5);
  assertNear(hit.point, at(6, 1, 1.5));
  assertNear(hit.normal, at(-1, 0, 0));
  assert.deepEqual(
    [level.objects[hit.object].name, level.materials[hit.material].name],
    ["west_partition", "stone"],
  );
  const [a, b, c] = level.triangle(hit.triangle).corners;
  assertNear((1 - hit.u - hit.v) * a.z + hit.u * b.z + hit.v * c.z, 1.5);
});

test("an answer is new unless there is one to write into, and a miss writes nothing", () => {
  const floor = level.castRay(at(2, 1, 5), at(2, -1, 5));
  const mine = new RayHit();
  assert.equal(level.castRay(at(2, 1, 5), at(2, 5, 5), null, mine), mine);
  assert.equal(level.castRay(at(2, 1, 5), at(2, 2, 5), null, mine), null);
  assert.equal(level.castRay(at(NaN, 1, 5), at(2, 5, 5), null, mine), null);
  assert.deepEqual([floor?.point.y, mine.point.y], [0, 3]);
});

test("filters choose layers, sides and doors", () => {
  const onStep = [at(0.5, 1, 0.4), at(0.5, -1, 0.4)] as const;
  assertNear(level.castRay(...onStep)?.point.y, 0.25);
  assertNear(level.castRay(...onStep, { layers: DEFAULT_LAYER })?.point.y, 0);

  const outOfWall = [at(6.5, 1, 1.5), at(8, 1, 1.5)] as const;
  assert.equal(level.castRay(...outOfWall)?.front, false);
  assert.ok(!level.isBlocked(...outOfWall, { frontOnly: true }));

  const throughGate = [at(5, 1, 5), at(8, 1, 5)] as const;
  const blocked = () => [
    level.isBlocked(...throughGate),
    level.isBlocked(...throughGate, { doors: "open" }),
    level.isBlocked(...throughGate, { doors: "closed" }),
  ];
  assert.deepEqual(blocked(), [false, false, true]);
  level.doors[0].closed = true;
  assert.deepEqual(blocked(), [true, false, true]);
  level.doors[0].closed = false;
});

test("a list holds every hit, however many, and is used again", async () => {
  const file = new GltfWriter();
  const mesh = file.mesh([SQUARE, file.material({})]);
  for (let z = 0; z < 300; z++)
    file.node({ mesh, translation: [0, 0, z], extras: { warren_kind: "detail" } });
  const stack = await Level.fromBytes(compile(file.toBytes({}), "--vis=none"));

  const hits = new List<RayHit>();
  stack.castRayAll(at(0.1, 0.3, -1), at(0.1, 0.3, 300), null, hits);
  assert.deepEqual(
    Array.from(hits, ({ point }) => Math.abs(Math.round(point.z))),
    [...Array(300).keys()],
  );
  const first = hits.get(0);
  stack.castRayAll(at(0.1, 0.3, 5.5), at(0.1, 0.3, 7.5), null, hits);
  assert.equal(hits.length, 2);
  assert.equal(hits.get(0), first);
  assertNear(first.point.z, 6);
  for (const index of [2, -1, 0.5]) assert.throws(() => hits.get(index), RangeError);
});

test("each shape stops where it touches", () => {
  const shapes: [Shape, number][] = [
    [Shape.sphere(0.5), 0.5],
    [Shape.capsule(0.25, at(0.5, 0, 0)), 0.75],
    [Shape.box(at(0.2, 0.3, 0.4)), 0.2],
  ];
  for (const [shape, reach] of shapes) {
    const hit = level.sweep(shape, at(1, 1, 1.5), at(11, 1, 1.5));
    assert.equal(hit?.startedInside, false);
    assertNear(hit.t, (5 - reach) / 10);
    assertNear(hit.normal, at(-1, 0, 0));
  }
  const sunk = level.sweep(Shape.sphere(0.5), at(2, 0.4, 5), at(2, 2, 5));
  assert.ok(sunk?.startedInside);
  assertNear(sunk.depth, 0.1);
});

test("overlaps, contacts and the closest point", () => {
  const ball = Shape.sphere(0.5);
  assert.deepEqual(
    [0.4, 0.6].map((y) => level.overlaps(ball, at(2, y, 5))),
    [true, false],
  );
  const contacts = [...level.findContacts(ball, at(2, 0.4, 5.7))];
  assert.deepEqual(
    namesOf(
      level,
      contacts.map(({ object }) => object),
    ),
    ["south_wall", "floor"],
  );
  assertNear(contacts[1].depth, 0.1);
  const touched = Array.from(
    level.findTriangles(Shape.box(at(0.6, 0.1, 0.6)), at(0.7, 0.3, 0.7)),
    (index) => level.triangle(index).object,
  );
  assert.deepEqual([...new Set(namesOf(level, touched))], ["step"]);

  const nearest = level.closestPoint(at(2, 1, 5.5), Infinity);
  assertNear(nearest?.point, at(2, 1, 6));
  assertNear(nearest?.distance, 0.5);
  assert.equal(level.closestPoint(at(2, 1, 5.5), 0.4), null);
});

test("a placed level follows its matrix", () => {
  const placement = new Matrix4().makeTranslation(0, 10, 0);
  const raised = level.placed(placement.elements);
  assertNear(raised.castRay(at(2, 12, 5), at(2, 0, 5))?.point.y, 10);
  placement.makeTranslation(0, 11, 0);
  assertNear(raised.castRay(at(2, 12, 5), at(2, 0, 5))?.point.y, 11);
  assert.throws(() => level.placed([1, 2, 3]).isBlocked(at(0, 0, 0), at(1, 1, 1)), /16 numbers/);
});

test("a filter lets a ray pass clip", () => {
  const [from, to] = [at(18, 2, 5.5), at(21, 2, 5.5)];
  assertNear(level.castRay(from, to)?.point.x ?? 0, 19);
  assertNear(level.castRay(from, to, { surfaces: "drawn" })?.point.x ?? 0, 20);
  assert.ok(!level.isBlocked(from, at(19.5, 2, 5.5), { surfaces: "opaque" }));
});
