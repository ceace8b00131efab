// The compiler, for a page or for node. It is an entry point of its own, since it is large.
import { gunzip } from "../wasm/gunzip.js";
import binary from "./binary.js";
import { CompileError } from "./compile-error.js";
import type { Compilation, JobFile } from "./job.js";
import type { Settings } from "./settings.js";
import { startWorker } from "./start-worker.js";
import { gltfOfObject } from "./three-object.js";
import type { ThreeObject } from "./three-object.js";
import { gltfOfTriangles } from "./triangles.js";
import type { Triangles } from "./triangles.js";

export { CompileError };
export type { Compilation } from "./job.js";
export type { Diagnostic, Leak, Report } from "./report.js";
export type { Settings } from "./settings.js";
export type { Triangles };

export interface NamedBytes {
  /** Its extension says the format. It may be a path, such as `maps/town.map`. */
  name: string;
  bytes: Uint8Array | ArrayBuffer;
}

/** A File from a chosen folder has its path in that folder. */
export type SourceFile = File | NamedBytes;

export interface CompileOptions {
  /** What the source refers to: buffers, material libraries, textures and WADs. */
  files?: readonly SourceFile[];
  settings?: Settings;
  /** Told each stage's name and how much of it is done, rising from 0 to 1. */
  onProgress?: (stage: string, done: number) => void;
  /** Stops the compile at once, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

let compiler: Promise<WebAssembly.Module> | undefined;

/** The bytes are copied, so that the copy can be moved to the worker. */
async function copyOf(file: SourceFile): Promise<JobFile> {
  if (!(file instanceof Blob)) {
    const { name, bytes } = file;
    return { name, bytes: new Uint8Array(ArrayBuffer.isView(bytes) ? bytes : bytes.slice(0)) };
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.webkitRelativePath || file.name, bytes };
}

type Source = SourceFile | readonly SourceFile[] | Triangles | ThreeObject;

function isFile(given: unknown): given is SourceFile {
  return given instanceof File || ["name", "bytes"].every((key) => key in Object(given));
}

function filesOf(source: Source): { meshes: readonly SourceFile[]; files: SourceFile[] } {
  const given: unknown[] = [source].flat();
  if (given.every(isFile)) return { meshes: given, files: [] };
  const object = Object(source) as ThreeObject | Triangles | SourceFile;
  if ("isObject3D" in object) return gltfOfObject(object);
  if ("positions" in object) return gltfOfTriangles(object);
  throw new CompileError(
    'the source must be a File, { name: "a.glb", bytes }, { positions, indices } or a three.js ' +
      "object, such as a glTF's `scene`",
  );
}

/** Whether the JSON of a glTF mentions Draco or meshopt. */
function isCompressed({ name, bytes }: JobFile): boolean {
  if (!/\.gl(b|tf)$/i.test(name) || bytes.length < 20) return false;
  const header = new DataView(bytes.buffer, 0, 20);
  const isBinary = header.getUint32(0) === 0x676c5446;
  const json = isBinary ? bytes.subarray(20, 20 + header.getUint32(12, true)) : bytes;
  // A file in UTF-16 has zeros between its letters.
  const text = new TextDecoder().decode(json).replaceAll("\0", "");
  return /draco_mesh_compression|meshopt_compression/.test(text);
}

/**
 * Compiles in a worker, to the bytes that the command line gives. The source is one or more glTF,
 * OBJ or `.map` files; or triangles; or a three.js object, with all under it, where it now stands in
 * the world. It rejects with a CompileError. A leak is no error: it is listed in the report.
 */
export async function compile(source: Source, options: CompileOptions = {}): Promise<Compilation> {
  const { settings = {}, onProgress, signal } = options;
  signal?.throwIfAborted();
  const given = filesOf(source);
  const [meshes, files] = await Promise.all([
    Promise.all(given.meshes.map(copyOf)),
    Promise.all([...given.files, ...(options.files ?? [])].map(copyOf)),
  ]);
  const [module, script] = await Promise.all([
    (compiler ??= gunzip(binary).then((bytes) => WebAssembly.compile(bytes))),
    meshes.some(isCompressed) ? import("./decoding-script.js") : import("./plain-script.js"),
  ]);
  signal?.throwIfAborted();

  const worker = startWorker(script.default);
  const finished = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      const abort = () => {
        reject(signal?.reason as Error);
      };
      signal?.addEventListener("abort", abort, { signal: finished.signal });
      worker.listen((message) => {
        if (finished.signal.aborted || signal?.aborted) return;
        if ("error" in message) reject(new CompileError(message.error));
        else if ("level" in message) resolve(message);
        else onProgress?.(message.stage, message.done);
      });
      const buffers = [...meshes, ...files].map(({ bytes }) => bytes.buffer);
      worker.post({ module, meshes, files, settings: JSON.stringify(settings) }, buffers);
    });
  } finally {
    finished.abort();
    worker.stop();
  }
}
