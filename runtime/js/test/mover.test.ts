import assert from "node:assert/strict";
import { test } from "node:test";
import { Matrix4 } from "three";
import { DEFAULT_LAYER, Level, Move, Mover, NONE, Shape } from "warren";
import type { Vec3 } from "warren";
import { assertNear, at } from "./support/checks.js";
import { CUBE, GltfWriter } from "./support/gltf.js";
import { compile, openHouse } from "./support/house.js";

/** The default skin, and a little. */
const SKIN = 0.003;
const level = await openHouse();

function walk(mover: Mover, start: Vec3, step: Vec3): Move {
  const move = mover.move(start, step);
  for (let tick = 0; tick < 200; tick++) mover.move(move.position, step, move);
  return move;
}

test("a closed door stops a walk, and an open one does not", () => {
  const mover = new Mover(level);
  level.doors[0].closed = true;
  const stopped = walk(mover, at(2, 1, 5), at(0.1, -0.05, 0));
  assertNear(stopped.position, at(6.2, 0.9, 5), 2 * SKIN);
  assert.ok(stopped.hitWall && stopped.ground);
  assert.equal(level.objects[stopped.ground.object].name, "floor");
  assertNear(
    walk(new Mover(level, {}, { doors: "open" }), at(2, 1, 5), at(0.1, -0.05, 0)).position.x,
    12.7,
    SKIN,
  );

  level.doors[0].closed = false;
  assertNear(walk(mover, stopped.position, at(0.1, -0.05, 0)).position.x, 12.7, SKIN);
});

test("the character and the filter decide what becomes of a step", () => {
  const feetAfter = (mover: Mover) => {
    const { radius, halfSegment } = mover.character;
    return walk(mover, at(3, 1, 0.5), at(-0.05, -0.05, 0)).position.y - radius - halfSegment;
  };
  assertNear(feetAfter(new Mover(level)), 0.25, SKIN);
  assertNear(
    feetAfter(new Mover(level, { radius: 0.2, halfSegment: 0.4, stepHeight: 0.1 })),
    0,
    SKIN,
  );
  assertNear(feetAfter(new Mover(level, {}, { layers: DEFAULT_LAYER })), 0, SKIN);
});

test("a jump meets the ceiling, and a giant is trapped", () => {
  const jump = new Mover(level).move(at(2, 1, 5), at(0, 5, 0));
  assertNear(jump.position.y, 2.1, SKIN);
  assert.deepEqual(
    [jump.ground, jump.hitCeiling, jump.hitWall, jump.cutShort, jump.trapped],
    [null, true, false, false, false],
  );
  assert.ok(new Mover(level, { radius: 1.4 }).move(at(3, 1.5, 3), at(0, 0, 0)).trapped);
});

test("the parts of a move", () => {
  const mover = new Mover(level);
  assertNear(mover.slide(at(2, 1, 5), at(1, 0, 1)).position, at(3, 1, 5.7), SKIN);
  assertNear(mover.stickToGround(at(2, 1.1, 5))?.position.y, 0.9, SKIN);
  assert.equal(mover.stickToGround(at(2, 2, 5)), null);
  assertNear(mover.leaveOverlap(at(2, 0.8, 5)), at(2, 0.9, 5), SKIN);

  const ground = mover.findGround(at(1.4, 0.95, 0.5), 1);
  assert.ok(ground);
  assertNear(ground.clearance, 0.05, SKIN);
  assertNear(
    mover.stepUp(at(1.4, 0.902, 0.5), at(-0.8, 0, 0), ground)?.position,
    at(0.6, 1.15, 0.5),
    SKIN,
  );
});

test("a lift carries one who stands on it", async () => {
  const file = new GltfWriter();
  file.node({ mesh: file.mesh([CUBE, file.material({})]), scale: [1, 0.2, 1] });
  const placement = new Matrix4().makeTranslation(10, 0.5, 5);
  const lift = (await Level.fromBytes(compile(file.toBytes({})))).placed(placement.elements);
  const mover = new Mover([level, lift]);

  const standing = mover.move(at(10, 1.8, 5), at(0, -1, 0));
  assert.equal(standing.ground?.collider, 1);
  const before = placement.clone();
  placement.makeTranslation(11, 0.7, 5);
  const carried = mover.carry(standing.position, lift, before.elements, placement.elements);
  assertNear(mover.move(carried.position, at(0, -0.5, 0)).position, at(11, 1.7, 5), SKIN);
  assert.throws(
    () => new Mover(level).carry(standing.position, lift, before.elements, before.elements),
    /not one of/,
  );
  assert.throws(() => new Mover([]), /at least one collider/);
});

test("a body stops a walk, wherever the game has put it", () => {
  const person = Shape.capsule(0.3, at(0, 0.6, 0));
  const [self, other] = [at(2, 1, 5), at(4, 1, 5)].map((position) => ({ shape: person, position }));
  const bodies = [self, other];
  const mover = new Mover(level);
  mover.setBodies(bodies, 0);
  const stopped = walk(mover, self.position, at(0.1, -0.05, 0));
  assertNear(stopped.position.x, 3.4, SKIN);
  assert.deepEqual([stopped.touched?.body, stopped.ground?.body], [1, NONE]);

  other.position = at(5, 1, 5);
  assertNear(walk(mover, stopped.position, at(0.1, -0.05, 0)).position.x, 4.4, SKIN);
  bodies.length = 0;
  assertNear(walk(mover, stopped.position, at(0.1, -0.05, 0)).position.x, 12.7, SKIN);
});
