import type { Box, Vec3 } from "./geometry.js";
import type { Address } from "./wasm/exports.js";
import { heap } from "./wasm/module.js";
import * as put from "./wasm/put.js";

export interface Sun {
  readonly kind: "sun";
  /** In which it shines. */
  readonly direction: Vec3;
  /** Where its shadows are wanted. */
  readonly receivers: Box;
}

export interface PointLight {
  readonly kind: "point";
  readonly position: Vec3;
  /** In metres. It may be infinite. */
  readonly range: number;
}

export interface SpotLight {
  readonly kind: "spot";
  readonly position: Vec3;
  readonly direction: Vec3;
  /** In metres. It may be infinite. */
  readonly range: number;
  /** From one side of the cone to the other. */
  readonly coneDegrees: number;
}

export type ShadowLight = Sun | PointLight | SpotLight;

const KINDS = ["sun", "point", "spot"];

/** @internal As a WarrenShadowLight. */
export function putLight(light: ShadowLight): Address {
  const word = put.reserve(15);
  heap.floats.fill(0, word, word + 15);
  heap.ints[word] = put.choice(KINDS, light.kind, "a light's kind");
  if (light.kind !== "point") put.setVec3(word + 4, light.direction);
  if (light.kind === "sun") {
    put.setVec3(word + 9, light.receivers.min);
    put.setVec3(word + 12, light.receivers.max);
  } else {
    put.setVec3(word + 1, light.position);
    heap.floats[word + 7] = light.range;
    if (light.kind === "spot") heap.floats[word + 8] = light.coneDegrees;
  }
  return word << 2;
}
