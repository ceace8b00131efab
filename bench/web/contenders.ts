import RAPIER from "@dimforge/rapier3d-simd-compat";
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from "three";
import { MeshBVH, SAH } from "three-mesh-bvh";
import { RayHit, Shape, SweepHit } from "warren";
import type { Level } from "warren";
import { CAPSULE, MISS } from "./contender.js";
import type { Contender, Soup } from "./contender.js";

export function warren(level: Level): Contender {
  const body = Shape.capsule(CAPSULE.radius, { x: 0, y: CAPSULE.halfSegment, z: 0 });
  const rayHit = new RayHit();
  const sweepHit = new SweepHit();
  return {
    name: "warren",
    ray: ({ from, to }) => level.castRay(from, to, null, rayHit)?.t ?? MISS,
    capsule: ({ from, to }) => level.sweep(body, from, to, null, sweepHit)?.t ?? MISS,
  };
}

/** It asks the mesh's collider, which spares the broad phase, and asks a ray for no normal. */
export async function rapier({ positions, indices }: Soup): Promise<Contender> {
  await RAPIER.init();
  const still = { x: 0, y: 0, z: 0 };
  const upright = { ...still, w: 1 };
  const mesh = new RAPIER.World(still).createCollider(
    RAPIER.ColliderDesc.trimesh(positions, indices),
  );
  const body = new RAPIER.Capsule(CAPSULE.halfSegment, CAPSULE.radius);
  const motion = new Vector3();
  const ray = new RAPIER.Ray(still, motion);
  const hit = new RAPIER.ShapeCastHit(
    0,
    new Vector3(),
    new Vector3(),
    new Vector3(),
    new Vector3(),
  );
  return {
    name: "Rapier",
    ray({ from, to }) {
      ray.origin = from;
      motion.subVectors(to, from);
      const t = mesh.castRay(ray, 1, true);
      return t < 0 ? MISS : t;
    },
    capsule({ from, to }) {
      motion.subVectors(to, from);
      return (
        mesh.castShape(still, body, from, upright, motion, 0, 1, true, hit)?.time_of_impact ?? MISS
      );
    },
  };
}

export function threeMeshBvh({ positions, indices }: Soup): Contender {
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices.slice(), 1));
  const tree = new MeshBVH(geometry, { strategy: SAH });
  const ray = new Ray();
  return {
    name: "three-mesh-bvh",
    ray({ from, to }) {
      ray.origin.copy(from);
      const length = ray.direction.subVectors(to, from).length();
      ray.direction.divideScalar(length);
      const hit = tree.raycastFirst(ray, DoubleSide, 0, length) as { distance: number } | null;
      return hit ? hit.distance / length : MISS;
    },
  };
}
