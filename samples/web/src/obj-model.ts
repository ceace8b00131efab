import { Box3, BufferGeometry, Group, Mesh, Sphere, Vector3 } from "three";
import type { Material } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { BoxCuller } from "./box-culler.js";
import { Clay } from "./clay.js";
import type { FileSet } from "./file-set.js";
import type { Model } from "./model.js";
import { loadMaterials } from "./obj-materials.js";
import { materialLibrariesOf } from "./references.js";

/** A piece has at most so many triangles. Smaller pieces cull better, and cost more draws. */
const PIECE_TRIANGLES = 500;

/** Halves a list of triangles across its longest side, until each piece is small enough. */
function divide(firstCorners: number[], geometry: BufferGeometry): number[][] {
  if (firstCorners.length <= PIECE_TRIANGLES) return [firstCorners];
  const { position } = geometry.attributes;
  const size = boxOf(firstCorners, geometry).getSize(new Vector3()).toArray();
  const axis = size.indexOf(Math.max(...size));
  firstCorners.sort((a, b) => position.getComponent(a, axis) - position.getComponent(b, axis));
  const half = firstCorners.length >> 1;
  return [firstCorners.slice(0, half), firstCorners.slice(half)].flatMap((each) =>
    divide(each, geometry),
  );
}

function boxOf(corners: readonly number[], { attributes }: BufferGeometry): Box3 {
  const box = new Box3();
  const point = new Vector3();
  for (const corner of corners)
    box.expandByPoint(point.fromBufferAttribute(attributes.position, corner));
  return box;
}

/** An OBJ is often one object, so it is cut into pieces that can be culled by their boxes. */
function piecesOf(whole: BufferGeometry, start: number, count: number): BufferGeometry[] {
  const firstCorners = Array.from({ length: count / 3 }, (_, triangle) => start + 3 * triangle);
  return divide(firstCorners, whole).map((firsts) => {
    const corners = firsts.flatMap((first) => [first, first + 1, first + 2]);
    const piece = new BufferGeometry().setIndex(corners);
    piece.attributes = whole.attributes;
    piece.boundingBox = boxOf(corners, whole);
    piece.boundingSphere = piece.boundingBox.getBoundingSphere(new Sphere());
    return piece;
  });
}

export async function loadObj(file: File, files: FileSet): Promise<Model> {
  const text = await file.text();
  const libraries = materialLibrariesOf(text).flatMap((name) => files.need(name, file) ?? []);
  const lists = await Promise.all(libraries.map((mtl) => loadMaterials(mtl, files)));
  const materials = new Map(lists.flat());
  const clay = new Clay();

  const root = new Group();
  // OBJLoader would draw an object that has a single line or point as nothing but those.
  for (const node of new OBJLoader().parse(text.replace(/^[ \t]*[lp][ \t].*/gm, "")).children) {
    if (!(node instanceof Mesh)) continue;
    const { geometry, material } = node as Mesh;
    const named: Material[] = [material].flat();
    const whole = { start: 0, count: geometry.attributes.position.count, materialIndex: 0 };
    for (const { start, count, materialIndex = 0 } of named.length > 1 ? geometry.groups : [whole])
      for (const piece of piecesOf(geometry, start, count))
        root.add(new Mesh(piece, materials.get(named[materialIndex].name) ?? clay));
  }
  return {
    root,
    createCuller: (level) => Promise.resolve(new BoxCuller(level, root.children)),
    nodesOf: () => [],
  };
}
