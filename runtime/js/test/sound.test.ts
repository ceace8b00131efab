import assert from "node:assert/strict";
import { test } from "node:test";
import { SoundListener } from "warren";
import { assertNear, at } from "./support/checks.js";
import { openHouse } from "./support/house.js";

const level = await openHouse();
const listener = new SoundListener(level);
const [ears, beyondPartition] = [at(2, 1.5, 1), at(11, 1.5, 1)];
/** To the partition's end, along it, and back. */
const ROUND_PARTITION = 5 + 1 + 5;

test("a sound in sight comes straight", () => {
  listener.listen(ears, 50);
  const path = listener.hear(at(5, 1.5, 5));
  assertNear(path?.distance, 5);
  assertNear(path?.from, at(5, 1.5, 5));
  assert.equal(path?.doors.length, 0);
});

test("a sound goes round a wall, within the range", () => {
  listener.listen(ears, 50);
  const path = listener.hear(beyondPartition);
  assertNear(path?.distance, ROUND_PARTITION, 0.5);
  assertNear(path?.from, at(6, 1.5, 4), 0.2);
  assertNear(path?.towards, at(7, 1.5, 4), 0.2);
  assert.deepEqual([...(path?.doors ?? [])], [0]);
  listener.listen(ears, 10);
  assert.equal(listener.hear(beyondPartition), null);
});

test("listeners share a survey, but neither their searches nor their lives", () => {
  const other = new SoundListener(level);
  listener.listen(ears, 50);
  other.listen(beyondPartition, 50);
  assertNear(other.hear(ears)?.from, at(7, 1.5, 4), 0.2);
  other.dispose();
  assertNear(listener.hear(beyondPartition)?.distance, ROUND_PARTITION, 0.5);
});

test("a closed door stops a sound, or adds its cost", () => {
  level.doors[0].closed = true;
  listener.listen(ears, 50);
  assert.equal(listener.hear(beyondPartition), null);
  listener.listen(ears, 50, 20);
  assertNear(listener.hear(beyondPartition)?.distance, ROUND_PARTITION + 20, 0.5);
});
