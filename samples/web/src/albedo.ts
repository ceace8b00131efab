import { Color, MeshStandardMaterial, SRGBColorSpace, Sphere } from "three";
import type { Material, Mesh, Texture } from "three";

/** An image is judged by a square of so many pixels each way. */
const SIDE = 8;

function lightnessOf({ r, g, b }: Color): number {
  return (r + g + b) / 3;
}

/** A compressed image cannot be read back, and counts as white. */
function albedoOfImage(texture: Texture | null): number {
  const image = texture?.image;
  const pen = new OffscreenCanvas(SIDE, SIDE).getContext("2d");
  if (!pen || !(image instanceof ImageBitmap || image instanceof HTMLImageElement)) return 1;
  pen.drawImage(image, 0, 0, SIDE, SIDE);
  const { data } = pen.getImageData(0, 0, SIDE, SIDE);
  const colour = new Color();
  let sum = 0;
  for (let at = 0; at < data.length; at += 4) {
    colour.setRGB(data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, SRGBColorSpace);
    sum += lightnessOf(colour);
  }
  return sum / SIDE ** 2;
}

/** Roughly the share of light that the meshes give back, from 0 to 1. Larger ones count for more. */
export function meanAlbedo(meshes: readonly Mesh[]): number {
  const weights = new Map<Material | Material[], number>();
  for (const { geometry, material, matrixWorld } of meshes) {
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    const { radius } = (geometry.boundingSphere ?? new Sphere()).clone().applyMatrix4(matrixWorld);
    weights.set(material, (weights.get(material) ?? 0) + radius ** 2);
  }
  let [sum, total] = [0, 0];
  for (const [material, weight] of weights) {
    if (!(material instanceof MeshStandardMaterial)) continue;
    sum += weight * lightnessOf(material.color) * albedoOfImage(material.map);
    total += weight;
  }
  return total > 0 ? sum / total : 1;
}
