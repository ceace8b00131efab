// Finds the mesh of each primitive of a level by its shape and place, whatever made the mesh.
import { Mesh, Vector3 } from "three";
import type { Matrix4, Object3D } from "three";
import type { Level } from "../level.js";
import { Triangle } from "../index.js";
import type { Match } from "./matching.js";
import type { Run } from "./runs.js";
import { countTriangles, instancesOf, PlacedShape, PointFinder } from "./shapes.js";

function middleOf(level: Level, { start, end }: Run): Vector3 {
  const sum = new Vector3();
  const probe = new Triangle();
  for (let index = start; index < end; index++)
    for (const corner of level.triangle(index, probe).corners) sum.add(corner);
  return sum.divideScalar(3 * (end - start));
}

/** GLTFLoader keeps a node's name in `userData`, and puts several primitives into a group. */
function nodeNameOf(mesh: Mesh): unknown {
  return mesh.userData.name ?? mesh.parent?.userData.name ?? mesh.name;
}

export function matchByShape(
  level: Level,
  runs: readonly Run[],
  root: Object3D,
  levelFromRoot: Matrix4,
): Match[] {
  if (level.info.contents !== "all")
    throw new Error("this level keeps no triangles to know meshes by: give what GLTFLoader gave");
  root.updateWorldMatrix(true, true);
  const levelFromWorld = root.matrixWorld.clone().invert().premultiply(levelFromRoot);
  const finder = new PointFinder(runs.length, (index) => middleOf(level, runs[index]));
  const free = new Set(runs);
  const claim = (shape: PlacedShape) => {
    const fits = (index: number) => free.has(runs[index]) && !!shape.numbersOf(level, runs[index]);
    const index = finder.find(shape.middle(), fits);
    if (index === undefined) return [];
    free.delete(runs[index]);
    return runs[index];
  };
  // Ignored triangles keep no corners.
  const ignored = runs.filter(({ first }) => first.kind === "ignored");
  const isNamedBy = (mesh: Mesh, { start, end, first }: Run) =>
    level.objects[first.object].name === nodeNameOf(mesh) &&
    end - start === countTriangles(mesh.geometry);

  const matches: Match[] = [];
  root.traverse((node) => {
    if (!(node instanceof Mesh) || "isBatchedMesh" in node) return;
    const mesh = node as Mesh;
    const pose = levelFromWorld.clone().multiply(mesh.matrixWorld);
    const shapes = instancesOf(mesh).map(
      (instance) => new PlacedShape(mesh.geometry, instance.premultiply(pose)),
    );
    const own = shapes.flatMap(claim);
    if (own.length > 0 && own.length === shapes.length) {
      matches.push({ mesh, pose, runs: own });
      return;
    }
    const named = ignored.find((run) => isNamedBy(mesh, run));
    if (named) matches.push({ mesh, pose, runs: [named] });
  });
  return matches;
}

/**
 * A file's scene has the root's own space, and compile() takes an object in the world's. The one in
 * which more meshes are found is taken. `toLevel` leads from the root to the level.
 */
export function matchInEitherSpace(
  level: Level,
  runs: readonly Run[],
  root: Object3D,
  levelFromSource: Matrix4,
): { matches: Match[]; toLevel: Matrix4 } {
  const tryWith = (toLevel: Matrix4) => ({
    matches: matchByShape(level, runs, root, toLevel),
    toLevel,
  });
  const own = tryWith(levelFromSource);
  const throughWorld = levelFromSource.clone().multiply(root.matrixWorld);
  const placed = throughWorld.equals(levelFromSource) ? own : tryWith(throughWorld);
  return placed.matches.length > own.matches.length ? placed : own;
}
