import { MathUtils, Vector3 } from "three";
import { NONE, Shape, Triangle } from "warren";
import type { Level, Vec3 } from "warren";
import { CAPSULE } from "./contender.js";
import type { Segment, Soup } from "./contender.js";

export interface Workload {
  readonly name: string;
  readonly query: "ray" | "capsule";
  readonly segments: readonly Segment[];
}

function between(least: number, most: number): number {
  return MathUtils.lerp(least, most, MathUtils.seededRandom());
}

function stepFrom(from: Vec3, length: number): Vector3 {
  return new Vector3()
    .setFromSphericalCoords(length, Math.acos(between(-1, 1)), between(0, 2 * Math.PI))
    .add(from);
}

export function collidingTriangles(level: Level): Soup {
  const positions: number[] = [];
  const indices: number[] = [];
  const numbers = new Map<string, number>();
  const numberOf = ({ x, y, z }: Vec3) => {
    const key = `${x} ${y} ${z}`;
    const number = numbers.get(key) ?? positions.push(x, y, z) / 3 - 1;
    numbers.set(key, number);
    return number;
  };
  const triangle = new Triangle();
  for (let index = 0; index < level.info.triangleCount; index++) {
    const { layers, door, kind, corners } = level.triangle(index, triangle);
    if (layers === 0 || door !== NONE || kind === "volume") continue;
    const face = corners.map(numberOf);
    if (new Set(face).size === 3) indices.push(...face);
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/** Places near a floor that can be reached from the seed, where a person fits. */
function explore(level: Level, seed: Vec3): Vec3[] {
  const ball = Shape.sphere(0.2);
  const reached = [new Vector3().copy(seed)];
  const visited = new Set<string>();
  for (let next = 0; next < reached.length && reached.length < 20_000; next++)
    for (let tries = 0; tries < 24; tries++) {
      const to = stepFrom(reached[next], between(0.3, 2));
      const cube = to.clone().floor().toArray().join();
      if (visited.has(cube) || level.sweep(ball, reached[next], to)) continue;
      if (!level.isBlocked(to, to.clone().setY(to.y - 4))) continue;
      visited.add(cube);
      reached.push(to);
    }
  const roomy = Shape.capsule(CAPSULE.radius + 0.02, { x: 0, y: CAPSULE.halfSegment, z: 0 });
  const places = reached.filter((place) => !level.overlaps(roomy, place));
  if (places.length === 0) throw new Error("a person fits nowhere near the seed");
  return places;
}

export function makeWorkloads(level: Level, seed: Vec3, rays: number): Workload[] {
  MathUtils.seededRandom(1);
  const places = explore(level, seed);
  const outward = (count: number, shortest: number, longest: number) =>
    Array.from({ length: count }, () => {
      const from = new Vector3().copy(places[Math.floor(between(0, places.length))]);
      return { from, to: stepFrom(from, between(shortest, longest)) };
    });
  const { min, max } = level.info.bounds;
  const across = new Vector3().subVectors(max, min).length();
  return [
    { name: "long rays", query: "ray", segments: outward(rays, across, across) },
    { name: "2 m rays", query: "ray", segments: outward(rays, 2, 2) },
    { name: "capsule sweeps", query: "capsule", segments: outward(rays / 5, 0.1, 4) },
  ];
}
