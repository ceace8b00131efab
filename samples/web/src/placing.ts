import { InstancedMesh, Matrix4, Mesh, Vector3 } from "three";
import type { Object3D } from "three";
import type { Level } from "warren";
import type { Placing } from "./model.js";

/** The sum of the corners of a mesh's first triangle, in the world. */
function sumOfFirstCorners(mesh: Mesh, instance: number): Vector3 {
  const { index, attributes } = mesh.geometry;
  const pose = new Matrix4();
  if (mesh instanceof InstancedMesh) mesh.getMatrixAt(instance, pose);
  mesh.updateWorldMatrix(true, false);
  pose.premultiply(mesh.matrixWorld);
  const sum = new Vector3();
  for (const corner of [0, 1, 2]) {
    const vertex = index?.getX(corner) ?? corner;
    sum.add(new Vector3().fromBufferAttribute(attributes.position, vertex).applyMatrix4(pose));
  }
  return sum;
}

/**
 * A .wrn does not say with what scale and up it was compiled. Both act about the origin, so one point
 * that is known in the level and in its glTF gives them away. The culler checks the answer.
 */
export function findPlacing(
  level: Level,
  nodes: ReadonlyMap<unknown, Object3D>,
): Placing | undefined {
  const { corners, object, primitive } = level.triangle(0);
  const { node, instance } = level.objects[object];
  const holder = nodes.get(node);
  const mesh = holder instanceof Mesh ? holder : holder?.children.at(primitive);
  if (!(mesh instanceof Mesh)) return undefined;

  const before = sumOfFirstCorners(mesh as Mesh, instance);
  const after = new Vector3();
  for (const corner of corners) after.add(corner).add(level.info.origin);
  // People type short numbers, and the rest is rounding.
  const scale = Number((after.length() / before.length()).toPrecision(5));
  if (!(scale > 0 && scale < Infinity)) return undefined;
  const turned = new Vector3(before.x, before.z, -before.y);
  return { scale, up: after.angleTo(turned) < after.angleTo(before) ? "z" : "y" };
}
