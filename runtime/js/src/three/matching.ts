// Finds the mesh that GLTFLoader made of each primitive of a level, by the glTF's own indices.
import { Matrix4, Mesh, PropertyBinding, Quaternion, Vector3 } from "three";
import type { InstancedMesh, Object3D } from "three";
import type { Level } from "../level.js";
import type { Run } from "./runs.js";
import { matchByShape } from "./shape-matching.js";
import { countTriangles, PlacedShape } from "./shapes.js";

/** What GLTFLoader gives. */
export interface LoadedGltf {
  readonly scene: Object3D;
  readonly scenes?: readonly Object3D[];
  readonly parser: {
    readonly json: unknown;
    getDependency(type: "node", index: number): Promise<unknown>;
  };
}

/** How the glTF was given to the compiler, where that was not the default. */
export interface CompileSettings {
  /** Its place among the inputs, from 0. */
  readonly file?: number;
  readonly scale?: number;
  readonly up?: "y" | "z";
}

/** A mesh, with a run for each of its instances. */
export interface Match {
  readonly mesh: Mesh;
  /** From the mesh to the level, as it was compiled. */
  readonly pose: Matrix4;
  readonly runs: Run[];
}

interface GltfNode {
  readonly name?: string;
  readonly mesh?: number;
  readonly children?: number[];
  readonly matrix?: number[];
  readonly translation?: [number, number, number];
  readonly rotation?: [number, number, number, number];
  readonly scale?: [number, number, number];
}

/** From the glTF's space to the level's. */
export function levelFromGltf(level: Level, { scale = 1, up = "y" }: CompileSettings): Matrix4 {
  const { x, y, z } = level.info.origin;
  return new Matrix4()
    .makeRotationX(up === "z" ? -Math.PI / 2 : 0)
    .scale(new Vector3().setScalar(scale))
    .setPosition(-x, -y, -z);
}

function localMatrix({
  matrix,
  translation = [0, 0, 0],
  rotation = [0, 0, 0, 1],
  scale = [1, 1, 1],
}: GltfNode): Matrix4 {
  if (matrix) return new Matrix4().fromArray(matrix);
  return new Matrix4().compose(
    new Vector3(...translation),
    new Quaternion(...rotation).normalize(),
    new Vector3(...scale),
  );
}

/** These come from the file, since the game may have moved the scene's nodes already. */
function nodePoses(nodes: readonly GltfNode[], toLevel: Matrix4): Matrix4[] {
  const poses: Matrix4[] = [];
  const place = (index: number, parent: Matrix4) => {
    poses[index] = localMatrix(nodes[index]).premultiply(parent);
    for (const child of nodes[index].children ?? []) place(child, poses[index]);
  };
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  for (const index of nodes.keys()) if (!children.has(index)) place(index, toLevel);
  return poses;
}

/**
 * A node is its one primitive, or a group that starts with its primitives. If it is also a bone, a
 * light or a camera, its first child is.
 */
function meshOf(node: Object3D | undefined, primitive: number): Mesh | undefined {
  if (!node || node instanceof Mesh) return node as Mesh | undefined;
  const first = node.children.at(0);
  const group = first?.type === "Group" ? first : node;
  const mesh = group.children.at(primitive);
  return mesh instanceof Mesh ? (mesh as Mesh) : undefined;
}

/** By the number of triangles and the place of the first, which catch a stale file or a wrong scale. */
function agrees(level: Level, run: Run, mesh: Mesh, pose: Matrix4): boolean {
  if (countTriangles(mesh.geometry) !== run.end - run.start) return false;
  if (level.info.contents !== "all") return true;

  const toLevel = new Matrix4();
  if ("isInstancedMesh" in mesh)
    (mesh as InstancedMesh).getMatrixAt(level.objects[run.first.object].instance, toLevel);
  const shape = new PlacedShape(mesh.geometry, toLevel.premultiply(pose));
  return shape.has(0, run.first) || !!shape.numbersOf(level, run);
}

/** A mesh that the level lacks is drawn, but nothing collides with it. */
function warnOfNewNodes(level: Level, nodes: readonly GltfNode[], gltf: LoadedGltf): void {
  const compiled = new Set(level.objects.map(({ name }) => name));
  const indices = new Set(level.objects.map(({ node }) => node));
  const added = nodes.find(
    ({ mesh, name = "" }, index) =>
      mesh !== undefined &&
      !indices.has(index) &&
      !compiled.has(name) &&
      gltf.scene.getObjectByName(PropertyBinding.sanitizeNodeName(name)) instanceof Mesh,
  );
  if (added) console.warn(`warren: the level lacks "${added.name ?? ""}": compile it again`);
}

export function topOf(node: Object3D): Object3D {
  return node.parent ? topOf(node.parent) : node;
}

export async function matchByIndex(
  level: Level,
  runs: readonly Run[],
  gltf: LoadedGltf,
  toLevel: Matrix4,
): Promise<Match[]> {
  const { nodes = [] } = gltf.parser.json as { nodes?: GltfNode[] };
  const poses = nodePoses(nodes, toLevel);
  const matches = new Map<Mesh, Match>();
  for (const run of runs) {
    const object = level.objects[run.first.object];
    const node =
      nodes.at(object.node)?.mesh === object.mesh
        ? await gltf.parser.getDependency("node", object.node)
        : undefined;
    const mesh = meshOf(node as Object3D | undefined, run.first.primitive);
    // Ignored triangles keep no corners.
    if (!mesh || !(run.first.kind === "ignored" || agrees(level, run, mesh, poses[object.node])))
      throw new Error(
        `the object "${object.name}" differs between the level and the glTF: ` +
          "compile the level again, or give the scale and the up that it was compiled with",
      );
    // Where scenes share a node, the loader gives it to one of them, and copies to the others.
    const top = topOf(mesh);
    if (top !== gltf.scene && gltf.scenes?.includes(top) && gltf.scene.children.length > 0)
      return matchByShape(level, runs, gltf.scene, toLevel);
    const match = matches.get(mesh) ?? { mesh, pose: poses[object.node], runs: [] };
    match.runs.push(run);
    matches.set(mesh, match);
  }
  if (matches.size > 0) warnOfNewNodes(level, nodes, gltf);
  return [...matches.values()];
}
