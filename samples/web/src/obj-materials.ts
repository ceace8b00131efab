import {
  MeshStandardMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  TextureLoader,
  Vector3,
} from "three";
import type { Material, Texture } from "three";
import { MTLLoader } from "three/addons/loaders/MTLLoader.js";
import { TGALoader } from "three/addons/loaders/TGALoader.js";
import { hasEnding } from "./file-set.js";
import type { FileSet } from "./file-set.js";

async function loadImage(file: File): Promise<Texture | null> {
  const url = URL.createObjectURL(file);
  const loader = hasEnding(file, ".tga") ? new TGALoader() : new TextureLoader();
  // A level with a damaged image can still be walked.
  const texture = await loader.loadAsync(url).catch(() => null);
  URL.revokeObjectURL(url);
  return texture;
}

/**
 * The materials of an .mtl, by name. MTLLoader's own would be black where an image is missing, and
 * would not agree with the compiler on which are see-through.
 */
export async function loadMaterials(mtl: File, files: FileSet): Promise<[string, Material][]> {
  const library = new MTLLoader().parse(await mtl.text(), "");
  const images = new Map<File, Texture | null>();
  const textureOf = async (statement?: string) => {
    if (!statement) return null;
    const { url, scale, offset } = library.getTextureParams(statement, {});
    const file = files.need(url, mtl);
    if (!file) return null;
    if (!images.has(file)) images.set(file, await loadImage(file));
    const texture = images.get(file)?.clone();
    if (!texture) return null;
    texture.repeat.copy(scale);
    texture.offset.copy(offset);
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.colorSpace = SRGBColorSpace;
    return texture;
  };

  const materials: [string, Material][] = [];
  for (const [name, info] of Object.entries(library.materialsInfo)) {
    // The loader leaves these as text, whatever its types say.
    const { d, tr = "0" } = info as { d?: string; tr?: string };
    const opacity = d ? parseFloat(d) : 1 - parseFloat(tr);
    const material = new MeshStandardMaterial({
      map: await textureOf(info.map_kd),
      opacity,
      transparent: opacity < 1,
      alphaTest: info.map_d ? 0.5 * opacity : 0,
    });
    // Exporters name the colour's own image here, to mean its alpha.
    if (info.map_d !== info.map_kd) material.alphaMap = await textureOf(info.map_d);
    const { x, y, z } = new Vector3().fromArray(info.kd ?? [1, 1, 1]);
    material.color.setRGB(x, y, z, SRGBColorSpace);
    materials.push([name, material]);
  }
  return materials;
}
