import assert from "node:assert/strict";
import { test } from "node:test";
import { Matrix4 } from "three";
import { Level, Mover, NONE, VisibleSet } from "warren";
import { assertNear, at } from "./support/checks.js";
import { CUBE, GltfWriter } from "./support/gltf.js";
import { compile, openHouse } from "./support/house.js";

function modelYard(): Uint8Array {
  const file = new GltfWriter();
  const mesh = file.mesh([CUBE, file.material({ name: "stone" })]);
  file.node({ name: "ground", mesh, translation: [0, -0.5, 0], scale: [20, 1, 20] });
  const extras = { warren_kind: "part", rise: 2 };
  file.node({ name: "lift", mesh, translation: [3, 0.5, 0], scale: [2, 1, 2], extras });
  return file.toBytes({});
}

const YARD = compile(modelYard());
const AT_REST = new Matrix4().elements;
const RAISED = new Matrix4().makeTranslation(0, 2, 0).elements;

test("a part is met and listed where it stands, or not at all", async () => {
  const level = await Level.fromBytes(YARD);
  const visible = new VisibleSet(level);
  const listed = () => {
    visible.gatherFromCell(NONE);
    return [[...visible.ranges].reduce((sum, { count }) => sum + count, 0), [...visible.parts]];
  };
  const below = () => level.castRay(at(3, 9, 0), at(3, -9, 0));
  assert.deepEqual(listed(), [24, []]);

  const [lift] = level.useParts();
  assert.deepEqual([lift.name, lift.isDoor, lift.isOn], ["lift", false, true]);
  assert.equal(lift.properties.get("rise"), "2");
  assert.deepEqual(lift.ranges, [{ first: 12, count: 12, material: 0 }]);
  assertNear(lift.pivot, at(3, 0.5, 0));
  lift.place(RAISED);
  assert.deepEqual([below()?.point.y, below()?.part], [3, lift.index]);
  assert.deepEqual(listed(), [12, [lift.index]]);

  lift.switchOff();
  assert.deepEqual([lift.isOn, below()?.part, listed()], [false, NONE, [12, []]]);
  assert.throws(() => {
    lift.place(new Matrix4().makeScale(1, 0, 1).elements);
  }, RangeError);
});

test("a mover rides a part, and names the one that it walks into", async () => {
  const level = await Level.fromBytes(YARD);
  const mover = new Mover(level);
  const [lift] = level.useParts();
  assert.equal(mover.move(at(0, 0.902, 0), at(3, 0, 0)).touched?.part, lift.index);
  lift.place(RAISED);
  assert.equal(mover.move(at(0, 0.902, 0), at(3, 0, 0)).touched, null);
  const ride = mover.carryByPart(at(3, 1.902, 0), lift, AT_REST, RAISED);
  assertNear(ride.position, at(3, 3.902, 0), 0.003);
  assert.equal(ride.ground?.part, lift.index);
});

test("a door is closed while its part is where it was built", async () => {
  const level = await openHouse();
  const [door] = level.doors;
  door.closed = true;
  const [leaf] = level.useParts();
  assert.deepEqual([leaf.isDoor, leaf.hides, leaf.isOn, door.closed], [true, true, true, true]);
  assert.ok(!level.isBlocked(at(5, 1, 5), at(8, 1, 5), { doors: "open" }));
  leaf.place(RAISED);
  assert.equal(door.closed, false);
  assert.ok(level.isBlocked(at(5, 2.5, 5), at(8, 2.5, 5)));
  assert.ok(!level.isBlocked(at(5, 1, 5), at(8, 1, 5)));
  door.closed = false;
  assert.equal(leaf.isOn, false);
});
