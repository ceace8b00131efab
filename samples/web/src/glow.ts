import {
  AdditiveBlending,
  Box3,
  DataTexture,
  LinearFilter,
  Sprite,
  SpriteMaterial,
  Vector3,
} from "three";
import type { PointLight, SpotLight } from "three";
import type { Culler } from "./model.js";

/** In metres. */
const WIDTH = 0.9;
const PIXELS = 64;

function drawHalo(): DataTexture {
  const bytes = new Uint8ClampedArray(4 * PIXELS * PIXELS).fill(255);
  const offset = (pixel: number) => (2 * pixel + 1) / PIXELS - 1;
  for (let y = 0; y < PIXELS; y++)
    for (let x = 0; x < PIXELS; x++) {
      const nearness = Math.max(1 - Math.hypot(offset(x), offset(y)), 0);
      bytes[4 * (PIXELS * y + x) + 3] = 440 * nearness ** 3;
    }
  return Object.assign(new DataTexture(bytes, PIXELS, PIXELS), {
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}

const halo = drawHalo();

/** Shows where a lamp is. It is no part of the level, so the game culls it, by its box. */
export class Glow {
  readonly #sprite: Sprite;
  readonly #box: Box3;

  constructor(lamp: PointLight | SpotLight) {
    const color = lamp.color.clone().multiplyScalar(1.6);
    this.#sprite = new Sprite(
      new SpriteMaterial({
        map: halo,
        color,
        blending: AdditiveBlending,
        depthWrite: false,
        toneMapped: false,
      }),
    );
    this.#sprite.scale.setScalar(WIDTH).divide(lamp.getWorldScale(new Vector3()));
    lamp.add(this.#sprite);
    this.#box = new Box3().setFromCenterAndSize(
      lamp.getWorldPosition(new Vector3()),
      new Vector3().setScalar(WIDTH),
    );
  }

  cull(culler: Culler): void {
    this.#sprite.visible = culler.mayShow(this.#box);
  }
}
