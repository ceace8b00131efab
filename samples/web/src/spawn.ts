import { Vector3 } from "three";
import { NONE } from "warren";
import type { Level, Mover, Vec3 } from "warren";

export interface Spawn {
  /** Of the body. */
  readonly centre: Vec3;
  readonly yaw: number;
}

/**
 * By the names that the compiler takes for seeds: they start with a whole word, in any case. So
 * "spawn_2" and "SpawnPoint" are among them, and "spawner" is not.
 */
function isSpawnPoint(name: string): boolean {
  const word = /^(spawn|info_player)/i.exec(name)?.[0];
  return word !== undefined && /^(.$|.[^a-zA-Z]|[a-z][A-Z])/.test(name.slice(word.length - 1));
}

/** At a spawn marker, or else on a floor: one under a roof if there is any, in the largest cell. */
export function findSpawn(level: Level, mover: Mover): Spawn {
  const { radius, halfSegment } = mover.character;
  const standAt = ({ x, y, z }: Vec3) => {
    const centre = mover.leaveOverlap({ x, y: y + radius + halfSegment, z });
    return centre && level.locate(centre) !== NONE ? centre : null;
  };

  for (const { name, position, transform } of level.markers) {
    const centre = isSpawnPoint(name) && standAt(position);
    if (centre) return { centre, yaw: Math.atan2(transform[8], transform[10]) };
  }

  const { min, max } = level.info.bounds;
  const places = level.cells.flatMap(({ bounds, volume }) => {
    const middle = new Vector3().lerpVectors(bounds.min, bounds.max, 0.5);
    const floor = level.castRay(middle, middle.clone().setY(min.y - 1));
    const centre = floor?.front && standAt(floor.point);
    const isRoofed = level.isBlocked(middle, middle.clone().setY(max.y + 1));
    return centre ? { centre, isRoofed, volume } : [];
  });
  places.sort((a, b) => Number(b.isRoofed) - Number(a.isRoofed) || b.volume - a.volume);
  const above = new Vector3().lerpVectors(min, max, 0.5).setY(max.y + 2);
  const centre: Vec3 = places.at(0)?.centre ?? above;
  return { centre, yaw: yawOfLongestView(level, centre) };
}

function yawOfLongestView(level: Level, eye: Vec3): number {
  const yaws = Array.from({ length: 16 }, (_, step) => (step * Math.PI) / 8);
  const lengths = yaws.map((yaw) => {
    const far = new Vector3().setFromCylindricalCoords(100, yaw + Math.PI, 0).add(eye);
    return level.castRay(eye, far)?.t ?? 0;
  });
  return yaws[lengths.indexOf(Math.max(...lengths))];
}
