// How a part moves, by its custom properties or, in a map, by its entity's keys.
import { MathUtils, Vector3 } from "three";
import type { Object3D, Scene } from "three";
import type { Part } from "warren";
import { Door, slide, swing } from "./doors.js";
import { Lift } from "./moving-parts.js";
import type { MovingPart } from "./moving-parts.js";

/** Short of a right angle, so that a leaf does not sink into its jamb. */
const USUAL_SWING_DEGREES = 83;
/** In metres. A map's door or lift moves by its own size, less this. */
const LIP = 0.25;
const MAP_UNITS_A_METRE = 32;

function numberOf(part: Part, key: string): number | undefined {
  const number = Number(part.properties.get(key));
  return Number.isFinite(number) ? number : undefined;
}

/** A map's `angle` is in degrees from east, but -1 is up and -2 is down. */
function directionOf(angle: number): Vector3 {
  if (angle === -1 || angle === -2) return new Vector3(0, angle === -1 ? 1 : -1, 0);
  return new Vector3().setFromCylindricalCoords(1, MathUtils.degToRad(angle + 90), 0);
}

export function machineOf(
  part: Part,
  nodes: readonly Object3D[],
  scene: Scene,
): MovingPart | undefined {
  const size = new Vector3().subVectors(part.bounds.max, part.bounds.min);
  switch (part.properties.get("classname")) {
    case "func_door": {
      const way = directionOf(numberOf(part, "angle") ?? 0);
      const length = size.dot(new Vector3(...way.toArray().map(Math.abs)));
      return new Door(part, nodes, scene, slide(way.multiplyScalar(length - LIP)));
    }
    case "func_door_rotating":
      return new Door(part, nodes, scene, swing(part.pivot, numberOf(part, "distance") ?? 90));
    case "func_plat": {
      const units = numberOf(part, "height");
      return new Lift(part, nodes, scene, units ? -units / MAP_UNITS_A_METRE : LIP - size.y);
    }
  }

  if (part.isDoor) {
    const degrees = numberOf(part, "swing");
    const hinge = degrees === undefined ? part.bounds.min : part.pivot;
    return new Door(part, nodes, scene, swing(hinge, degrees ?? USUAL_SWING_DEGREES));
  }
  const rise = numberOf(part, "rise");
  return rise === undefined ? undefined : new Lift(part, nodes, scene, rise);
}
