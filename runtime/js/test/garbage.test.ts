import assert from "node:assert/strict";
import { test } from "node:test";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { Box3, Matrix4, Scene } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import * as warren from "warren";
import { SceneCuller } from "warren/three";
import { at, cameraAt, viewProjection } from "./support/checks.js";
import { HOUSE, openHouse } from "./support/house.js";

const CALLS = 10_000;

function bytesACall(call: () => unknown): number {
  const profiler = new GCProfiler();
  profiler.start();
  let bytes = -getHeapStatistics().used_heap_size;
  for (let i = 0; i < CALLS; i++) call();
  bytes += getHeapStatistics().used_heap_size;
  for (const { beforeGC, afterGC } of profiler.stop().statistics)
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  return bytes / CALLS;
}

/** Until V8 has optimised a function, it boxes every float. The smallest object is 12 bytes. */
function settledBytesACall(call: () => unknown): number {
  let bytes = Infinity;
  for (let round = 0; round < 40 && bytes >= 1; round++) bytes = bytesACall(call);
  return Math.floor(bytes);
}

const level = await openHouse();
const gltf = await new GLTFLoader().parseAsync(HOUSE.buffer, "");
new Scene().add(gltf.scene);
const culler = await SceneCuller.create(level, gltf);
const [from, to, low, step] = [
  at(1.1, 1.2, 1.5),
  at(15.3, 1.1, 1.4),
  at(2.1, 0.4, 5.7),
  at(0.1, -0.4, 0.1),
];
const box = new Box3(from, at(9.5, 2.5, 2.5));
const ball = warren.Shape.sphere(0.5);
const placement = new Matrix4().makeTranslation(0.5, 20.5, 0).elements;
const lift = level.placed(placement);
const mover = new warren.Mover([level, lift]);
const camera = cameraAt(from, to);
const matrix = viewProjection(camera);
const lamp = {
  kind: "spot",
  position: from,
  direction: step,
  range: 7.5,
  coneDegrees: 50.5,
} as const;
const filter = { layers: warren.ALL_LAYERS & ~warren.SKY_LAYER, frontOnly: true };
const set = new warren.VisibleSet(level);
const [hit, sweepHit, nearest] = [
  new warren.RayHit(),
  new warren.SweepHit(),
  new warren.NearestPoint(),
];
const [move, ground, triangle] = [new warren.Move(), new warren.Ground(), new warren.Triangle()];
const [hits, contacts, indices] = [
  new warren.List<warren.RayHit>(),
  new warren.List<warren.Contact>(),
  new warren.List<number>(),
];
const crossings = new warren.List<warren.VolumeCrossing>();
const [inPond, withBall] = [at(9.5, 0.5, 4.5), { shape: ball }];
const [listener, path] = [new warren.SoundListener(level), new warren.SoundPath()];
const [onWall, coordinates] = [
  level.castRay(from, to) ?? assert.fail(),
  new warren.TextureCoordinates(),
];
const bulb = gltf.scene.getObjectByName("east_bulb");

const frameCalls: Record<string, () => unknown> = {
  locate: () => level.locate(from),
  cellsAlong: () => level.cellsAlong(from, to, indices),
  cellsTouching: () => level.cellsTouching(box, indices),
  textureCoordinates: () => level.textureCoordinates(onWall, coordinates),
  triangle: () => level.triangle(5, triangle),
  door: () => (level.doors[0].closed = !level.doors[0].closed),
  castRay: () => level.castRay(from, to, filter, hit),
  placedRay: () => lift.isBlocked(from, to),
  castRayAll: () => level.castRayAll(from, to, null, hits),
  sweep: () => level.sweep(ball, from, to, null, sweepHit),
  findContacts: () => level.findContacts(ball, low, null, contacts),
  closestPoint: () => level.closestPoint(from, 2.5, null, nearest),
  findTriangles: () => level.findTriangles(ball, low, null, indices),
  volumesAt: () => level.volumesAt(inPond, null, indices),
  crossVolumes: () => level.crossVolumes(from, inPond, withBall, crossings),
  listen: () => {
    listener.listen(from, 30.5, 2.5);
  },
  hear: () => listener.hear(inPond, path),
  move: () => mover.move(from, step, move),
  carry: () => mover.carry(from, lift, placement, placement, move),
  findGround: () => mover.findGround(from, 1.5, ground),
  gatherView: () => {
    set.gatherView(matrix);
  },
  gatherCasters: () => {
    set.gatherCasters(lamp);
  },
  mayInclude: () => set.mayInclude(box),
  update: () => {
    culler.update(camera);
  },
  mayShow: () => culler.mayShow(box),
  layerTest: () => bulb?.layers.test(camera.layers),
};

test("the measure sees garbage where there is some", () => {
  assert.ok(settledBytesACall(() => level.castRay(from, to)) > 100);
});

for (const [name, call] of Object.entries(frameCalls))
  test(`${name} makes no garbage`, () => {
    assert.equal(settledBytesACall(call), 0);
  });
