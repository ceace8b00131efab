import { NONE, Vector } from "./geometry.js";
import type { Address } from "./wasm/exports.js";
import { wasm } from "./wasm/module.js";
import * as put from "./wasm/put.js";
import { read } from "./wasm/reader.js";

const KINDS = [
  "solid",
  "sky",
  "see-through",
  "clip",
  "decoration",
  "door",
  "ignored",
  "detail",
  "volume",
  "part",
  "occluder",
] as const;

/** What a triangle is for. The manual's "Preparing a level" has the table. */
export type SurfaceKind = (typeof KINDS)[number];

export class Triangle {
  /** They run counter-clockwise, seen from the front. */
  readonly corners = [new Vector(), new Vector(), new Vector()] as const;
  /** An index into Level.objects. */
  object = NONE;
  /** An index into Level.materials. */
  material = NONE;
  /** Its place among its object's own triangles. */
  indexInObject = 0;
  /** A mask of collision layers. */
  layers = 0;
  /** An index into Level.doors, or NONE. */
  door = NONE;
  kind: SurfaceKind = "ignored";
  /** It is listed as visible from behind too. */
  twoSided = false;
  /** It neither seals nor hides, by its kind or by the compiler's choice. */
  isDetail = false;
  /** An index into the `primitives` of its object's glTF mesh, or NONE. */
  primitive = NONE;
  /** The index of the part that it belongs to, or NONE. */
  part = NONE;
}

/** Texture coordinates, with v running upwards. */
export class TextureCoordinates {
  u = 0;
  v = 0;
}

/** @internal */
export function readTriangle(level: Address, index: number, into: Triangle): Triangle {
  const triangle = put.output();
  wasm.warrenTriangle(triangle, level, index);
  const reader = read(triangle);
  for (let corner = 0; corner < 3; corner++) reader.vec3(into.corners[corner]);
  into.object = reader.int();
  into.material = reader.int();
  into.indexInObject = reader.int();
  into.layers = reader.int();
  into.door = reader.int();
  into.kind = KINDS[reader.int()];
  into.twoSided = reader.flag(0);
  into.isDetail = reader.flag(1);
  into.primitive = reader.skip(1).int();
  into.part = reader.int();
  return into;
}
