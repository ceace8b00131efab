import assert from "node:assert/strict";
import { PerspectiveCamera, Vector3 } from "three";
import type { Camera } from "three";
import type { Level, Vec3 } from "warren";

export function at(x: number, y: number, z: number): Vector3 {
  return new Vector3(x, y, z);
}

export function assertNear(
  actual: number | Vec3 | null | undefined,
  expected: number | Vec3,
  tolerance = 1e-4,
): void {
  const asPoint = (value: number | Vec3) =>
    typeof value === "number" ? at(value, 0, 0) : new Vector3().copy(value);
  const miss = asPoint(actual ?? NaN).distanceTo(asPoint(expected));
  assert.ok(miss <= tolerance, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

export function namesOf(level: Level, objects: Iterable<number>): string[] {
  return Array.from(objects, (object) => level.objects[object].name);
}

export function aim<Kind extends Camera>(camera: Kind, eye: Vector3, target: Vector3): Kind {
  camera.position.copy(eye);
  camera.lookAt(target);
  camera.updateMatrixWorld();
  return camera;
}

export function cameraAt(eye: Vector3, target: Vector3): PerspectiveCamera {
  return aim(new PerspectiveCamera(70, 1.5, 0.05, 100), eye, target);
}

export function viewProjection(camera: Camera): number[] {
  return camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).elements;
}
