import { MathUtils, Vector3 } from "three";
import { NONE } from "warren";
import type { Level } from "warren";
import type { Viewpoint } from "./compare.js";

/** In open space, with room for the near plane, and looking roughly level. The same every time. */
export function scatterViewpoints(level: Level, count: number): Viewpoint[] {
  MathUtils.seededRandom(1);
  const between = (least: number, most: number) =>
    MathUtils.lerp(least, most, MathUtils.seededRandom());
  const { min, max } = level.info.bounds;
  const viewpoints: Viewpoint[] = [];
  while (viewpoints.length < count) {
    const eye = new Vector3(between(min.x, max.x), between(min.y, max.y), between(min.z, max.z));
    const ahead = new Vector3().setFromCylindricalCoords(
      1,
      between(0, 2 * Math.PI),
      between(-0.5, 0.3),
    );
    if (level.locate(eye) !== NONE && !level.closestPoint(eye, 0.3))
      viewpoints.push([...eye, ...ahead]);
  }
  return viewpoints;
}
