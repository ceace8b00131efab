import { Vector3 } from "three";
import { Level } from "warren";
import type { Compiled } from "./compiling.js";

/** Millimetres, centimetres and decimetres, and the mistakes of taking metres for those. */
const SCALES = [0.001, 0.01, 0.1, 10, 100, 1000];
/** In metres. */
const LOWEST_ROOM = 2;

/**
 * A better scale for a level whose size the compiler doubts. It is the least at which one can stand
 * up in the room where the compiler guessed that play is, or else in the level as a whole.
 */
export async function guessScale({ wrn, report }: Compiled): Promise<number | undefined> {
  if (!report.warnings.some(({ code }) => code === "implausible-size")) return undefined;
  const level = await Level.fromBytes(await wrn.arrayBuffer());
  const { bounds, origin } = level.info;
  const seed = report.notes.find(({ code }) => code === "seed-guessed")?.position;
  const reach = (limit: number) => {
    if (!seed) return limit;
    const from = new Vector3().fromArray(seed).sub(origin);
    return level.castRay(from, from.clone().setY(limit))?.point.y ?? limit;
  };
  const height = reach(bounds.max.y) - reach(bounds.min.y);
  level.dispose();

  const isTooLarge = new Vector3().subVectors(bounds.max, bounds.min).length() > LOWEST_ROOM;
  return SCALES.find((scale) => scale < 1 === isTooLarge && scale * height >= LOWEST_ROOM);
}
