// Races warren against the web's collision libraries, once their answers are found to agree.
import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { Vector3 } from "three";
import { Level } from "warren";
import { MISS } from "./contender.js";
import type { Query, Segment } from "./contender.js";
import { rapier, threeMeshBvh, warren } from "./contenders.js";
import { collidingTriangles, makeWorkloads } from "./workload.js";

const ROUNDS = 7;
/** In queries. */
const STRETCH = 500;
/** In metres along the segment. */
const TOLERANCE = 0.01;
/**
 * The share of answers that may differ by more. A ray that grazes an edge may go either way. Rapier's
 * sweeps stop some millimetres short of a surface, which is far along a glancing path.
 */
const MOST_DISAGREEMENT = { ray: 0.0005, capsule: 0.02 };

function disagreement(segments: readonly Segment[], ours: Query, theirs: Query): number {
  const differing = segments.filter((segment) => {
    const [a, b] = [ours(segment), theirs(segment)].map((t) => (t === MISS ? 1 : t));
    const length = new Vector3().subVectors(segment.to, segment.from).length();
    return !(Math.abs(a - b) * length <= TOLERANCE);
  });
  return differing.length / segments.length;
}

/**
 * Microseconds a query. The entrants take turns, and each stretch of the work counts at its best, so
 * that a busy machine favours none.
 */
function race(segments: readonly Segment[], queries: Query[]): number[] {
  const best = queries.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [entrant, query] of queries.entries())
      for (let stretch = 0; stretch * STRETCH < segments.length; stretch++) {
        const some = segments.slice(stretch * STRETCH, (stretch + 1) * STRETCH);
        const start = performance.now();
        for (const segment of some) query(segment);
        const took = performance.now() - start;
        best[entrant][stretch] = Math.min(best[entrant].at(stretch) ?? Infinity, took);
      }
  return best.map((times) => (1000 * times.reduce((sum, time) => sum + time)) / segments.length);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string" }, rays: { type: "string", default: "50000" } },
});
if (positionals.length !== 1 || !values.seed) {
  console.error("Usage: scripts/web-bench LEVEL.wrn --seed=X,Y,Z [--rays=COUNT]");
  process.exit(2);
}

const level = await Level.fromBytes(await readFile(positionals[0]));
const seed = new Vector3().fromArray(values.seed.split(",").map(Number));
const soup = collidingTriangles(level);
const contenders = [warren(level), await rapier(soup), threeMeshBvh(soup)];

for (const { name, query, segments } of makeWorkloads(level, seed, Number(values.rays))) {
  const entrants = contenders.flatMap((each) =>
    each[query] ? { name: each.name, run: each[query] } : [],
  );
  const differing = entrants.map(({ run }) => disagreement(segments, entrants[0].run, run));
  if (differing.some((share) => share > MOST_DISAGREEMENT[query]))
    throw new Error(`the answers for ${name} disagree, by these shares: ${differing.join(", ")}`);

  const times = race(
    segments,
    entrants.map(({ run }) => run),
  );
  console.log(name);
  for (const [index, entrant] of entrants.entries()) {
    const versus = `${(times[index] / times[0]).toFixed(1)} times as long, ${(100 * differing[index]).toFixed(3)}% differ`;
    console.log(
      `  ${entrant.name.padEnd(15)}${times[index].toFixed(2).padStart(7)} µs  ${index > 0 ? versus : ""}`,
    );
  }
}
