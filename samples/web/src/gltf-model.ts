import { LoadingManager, Mesh } from "three";
import type { Material, Object3D, WebGLRenderer } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { SceneCuller } from "warren/three";
import { Clay } from "./clay.js";
import { messageOf } from "./faults.js";
import { listOf } from "./file-set.js";
import type { FileSet } from "./file-set.js";
import type { Model } from "./model.js";
import { findPlacing } from "./placing.js";
import { decodeUri } from "./references.js";

const draco = new DRACOLoader().setDecoderPath("decoders/");
const ktx2 = new KTX2Loader().setTranscoderPath("decoders/");

/** What the file refers to comes from the user's files, and never from the network. */
async function parse(file: File, files: FileSet, renderer: WebGLRenderer): Promise<GLTF> {
  const urls: string[] = [];
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const found = files.need(decodeUri(url), file);
    urls.push(URL.createObjectURL(found ?? new Blob()));
    return urls[urls.length - 1];
  });
  // It fetches its images by itself, and its transcoder with the same manager.
  ktx2.manager = new LoadingManager().setURLModifier((url) =>
    url.startsWith("decoders/") ? url : manager.resolveURL(url),
  );
  try {
    return await new GLTFLoader(manager)
      .setDRACOLoader(draco)
      .setKTX2Loader(ktx2.detectSupport(renderer))
      .setMeshoptDecoder(MeshoptDecoder)
      .parseAsync(await file.arrayBuffer(), "");
  } catch (cause) {
    const fault =
      files.missing.size > 0
        ? `needs ${listOf([...files.missing])}. Drop that too.`
        : `is damaged, or is not a glTF that three.js can read (${messageOf(cause)}).`;
    throw new Error(`${file.name} ${fault}`, { cause });
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
  }
}

export async function loadGltf(
  file: File,
  files: FileSet,
  renderer: WebGLRenderer,
): Promise<Model> {
  const gltf = await parse(file, files, renderer);
  if (gltf.scenes.length === 0) throw new Error(`${file.name} has no scene. Export it again.`);
  const { associations } = gltf.parser;
  const byIndex = new Map<number | undefined, Object3D>();
  const clay = new Clay();
  gltf.scene.traverse((node) => {
    byIndex.set(associations.get(node)?.nodes, node);
    if (!(node instanceof Mesh)) return;
    // A mesh with no material gets glTF's default, which is a white metal.
    const material = node.material as Material;
    if (!associations.get(material) && !material.vertexColors) node.material = clay;
  });
  return {
    root: gltf.scene,
    createCuller: (level, placing) => SceneCuller.create(level, gltf, placing),
    findPlacing: (level) => findPlacing(level, byIndex),
    nodesOf: ({ node }) => [byIndex.get(node) ?? []].flat(),
  };
}
