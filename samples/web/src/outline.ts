// A mesh as a map shows it, in metres east and south.
import { InstancedMesh, Matrix4, Triangle, Vector3 } from "three";
import type { Mesh } from "three";

/** A map shows floors down to this many metres below its cut. */
const DEPTH = 3.5;
/** In square metres. Smaller faces would not fill a pixel. */
const LEAST_AREA = 0.005;

export interface Outline {
  /** Where a level plane cuts it. */
  readonly walls: Path2D;
  /** What faces up, below that plane. */
  readonly floors: Path2D;
}

function* placements(mesh: Mesh): Generator<Matrix4> {
  if (mesh instanceof InstancedMesh)
    for (let index = 0; index < mesh.count; index++)
      yield mesh.getMatrixAt(index, new Matrix4()).premultiply(mesh.matrixWorld);
  else yield mesh.matrixWorld;
}

export function outlineOf(mesh: Mesh, height: number): Outline {
  const walls = new Path2D();
  const floors = new Path2D();
  const triangle = new Triangle();
  const { a, b, c } = triangle;
  const point = new Vector3();
  const { index, attributes } = mesh.geometry;

  const addCut = () => {
    const ends = [
      [a, b],
      [b, c],
      [c, a],
    ]
      .filter(([from, to]) => from.y < height !== to.y < height)
      .map(([from, to]) => from.clone().lerp(to, (height - from.y) / (to.y - from.y)));
    walls.moveTo(ends[0].x, ends[0].z);
    walls.lineTo(ends[1].x, ends[1].z);
  };

  for (const placement of placements(mesh)) {
    const up = Math.sign(placement.determinant());
    for (let first = 0; first + 2 < (index ?? attributes.position).count; first += 3) {
      for (const [offset, corner] of [a, b, c].entries())
        corner
          .fromBufferAttribute(attributes.position, index?.getX(first + offset) ?? first + offset)
          .applyMatrix4(placement);
      const top = Math.max(a.y, b.y, c.y);
      if (Math.min(a.y, b.y, c.y) >= height || top < height - DEPTH) continue;
      if (top >= height) addCut();
      if (up * triangle.getNormal(point).y < 0.5 || triangle.getArea() < LEAST_AREA) continue;
      floors.moveTo(a.x, a.z);
      floors.lineTo(b.x, b.z);
      floors.lineTo(c.x, c.z);
    }
  }
  return { walls, floors };
}
