// Finds the files that a level's source names, and puts each where the compiler will look for it.
import { baseOf, folderOf, hasEnding, listOf, renamed } from "./file-set.js";
import type { FileSet } from "./file-set.js";

export const MAP_IMAGES = [".png", ".tga", ".jpg", ".bmp", ".wal"];
const PALETTES = ["gfx/palette.lmp", "pics/colormap.pcx"];

export function materialLibrariesOf(obj: string): string[] {
  return Array.from(obj.matchAll(/^[ \t]*mtllib[ \t]+(.+)/gm), ([, names]) =>
    // A line may have several names, and a name may have spaces.
    names.trim().split(/(?<=\.mtl)\s+/i),
  ).flat();
}

async function buffersOf(gltf: File): Promise<string[]> {
  let json: Blob = gltf;
  if ((await gltf.slice(0, 4).text()) === "glTF") {
    const length = new Uint32Array(await gltf.slice(12, 16).arrayBuffer())[0];
    json = gltf.slice(20, 20 + length);
  }
  const { buffers = [] } = JSON.parse(await json.text()) as { buffers?: { uri?: string }[] };
  return buffers.flatMap(({ uri }) => (!uri || uri.startsWith("data:") ? [] : decodeUri(uri)));
}

/** Some exporters do not escape the "%" in a name. */
export function decodeUri(uri: string): string {
  return decodeURIComponent(uri.replace(/%(?![0-9a-f]{2})/gi, "%25"));
}

/** A texture's name follows the last bracket of a face, and starts the body of a patch. */
function imagesOf(map: string): string[] {
  const names = Array.from(
    map.matchAll(/(?:\)[ \t]+|patchDef\d\s*\{\s*)(?:"([^"\n]+)"|([^\s()]+))/g),
    (match) => (match.at(1) ?? match[2]).replace("*", "#"),
  );
  return [...new Set(names)].flatMap((name) => MAP_IMAGES.map((end) => `textures/${name}${end}`));
}

export async function filesFor(source: File, files: FileSet): Promise<File[]> {
  const place = (path: string, file?: File) =>
    file ? [renamed(file, folderOf(source.name) + path)] : [];
  const needed = (path: string) => place(path, files.need(path, source));

  if (hasEnding(source, ".obj")) return materialLibrariesOf(await source.text()).flatMap(needed);
  if (hasEnding(source, ".map")) {
    // It may also need WADs, archives, shaders, prefabs and models, which the compiler finds.
    const others = files.all.filter((file) => file !== source && !hasEnding(file, ".wrn"));
    const wads = others.filter((file) => hasEnding(file, ".wad")).map(({ name }) => baseOf(name));
    const paths = [...imagesOf(await source.text()), ...PALETTES, ...wads];
    const placed = paths.flatMap((path) => place(path, files.find(path)));
    return [...new Map([...placed, ...others].map((file) => [file.name, file])).values()];
  }

  // If the file is damaged, the compiler says how.
  const buffers = (await buffersOf(source).catch(() => [])).flatMap(needed);
  if (files.missing.size === 0) return buffers;
  throw new Error(`${source.name} needs ${listOf([...files.missing])}. Drop that too.`);
}
