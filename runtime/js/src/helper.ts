import { BufferGeometry, Group, LineBasicMaterial, LineSegments, Vector3 } from "three";
import type { Box, Vec3 } from "./geometry.js";
import type { Level } from "./level.js";

type Point = readonly number[];

/** What the helper reads of the JSON that `warren compile --report` writes. */
export interface HoleReport {
  readonly leaks: readonly {
    readonly outline: readonly Point[];
    readonly path: readonly Point[];
  }[];
}

type Lines = LineSegments<BufferGeometry, LineBasicMaterial>;

/** Each two of `ends` are a line. Lines show through walls. */
function linesOf(ends: readonly Vec3[], color: number): Lines {
  const points = ends.map((end) => new Vector3().copy(end));
  const material = new LineBasicMaterial({ color, depthTest: false, transparent: true });
  return new LineSegments(new BufferGeometry().setFromPoints(points), material);
}

function chain(points: readonly Vec3[]): Vec3[] {
  return points.slice(1).flatMap((point, index) => [points[index], point]);
}

function loop(points: readonly Vec3[]): Vec3[] {
  return chain([...points, ...points.slice(0, 1)]);
}

function edgesOf({ min, max }: Box): Vec3[] {
  const corner = (bits: number) => ({
    x: (bits & 1 ? max : min).x,
    y: (bits & 2 ? max : min).y,
    z: (bits & 4 ? max : min).z,
  });
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
    [1, 2, 4].flatMap((axis) => (bits & axis ? [] : [corner(bits), corner(bits | axis)])),
  );
}

/** Draws a level's cells, portals and holes, in the level's space. Each can be hidden by itself. */
export class LevelHelper extends Group {
  /** The box round each, in blue. */
  readonly cells: Lines;
  /** In green. */
  readonly portals: Lines;
  /** In red, each with its path from a seed. Only a report has them. */
  readonly holes: Lines;

  constructor(level: Level, report: HoleReport = { leaks: [] }) {
    super();
    const toLevel = (point: Point) => new Vector3().fromArray(point).sub(level.info.origin);
    const cells = level.cells.flatMap(({ bounds }) => edgesOf(bounds));
    const portals = level.portals.flatMap(({ corners }) => loop(corners));
    const holes = report.leaks.flatMap(({ outline, path }) => [
      ...loop(outline.map(toLevel)),
      ...chain(path.map(toLevel)),
    ]);
    this.cells = linesOf(cells, 0x4d8dff);
    this.portals = linesOf(portals, 0x3ddc84);
    this.holes = linesOf(holes, 0xff3b30);
    this.add(this.cells, this.portals, this.holes);
  }

  /** Frees what it holds on the GPU. */
  override dispose(): void {
    for (const { geometry, material } of [this.cells, this.portals, this.holes]) {
      geometry.dispose();
      material.dispose();
    }
  }
}
