// The worker's side of a compile. It puts the files into memory, and runs the compile command.
import createProgram from "warren-worker";
import type { Compilation, Job, JobFile, Message } from "../job.js";
import { Memory, startProgram } from "../program.js";
import type { FileSystem } from "../program.js";
import type { Report } from "../report.js";

type DecoderLoader = (memory: Memory) => Promise<WebAssembly.ModuleImports>;

/** The given files lie apart from the outputs, and so deep that a name may begin with `../`. */
const GIVEN = "/given/in/this/folder";
const OUTPUTS = { level: "/tmp/level.wrn", report: "/tmp/report.json", mesh: "/tmp/mesh.glb" };
/** It lies beside the given files, since the folders that it names are relative to it. */
const SETTINGS = "(settings)";

const port = (
  "self" in globalThis ? self : process.getBuiltinModule("node:worker_threads").parentPort
) as Pick<MessagePort, "onmessage" | "postMessage">;

function post(message: Message, moved: ArrayBuffer[] = []): void {
  port.postMessage(message, moved);
}

function pathOf({ name }: JobFile): string {
  return name.replaceAll("\\", "/").replace(/^\/+/, "");
}

function store(files: FileSystem, file: JobFile): void {
  const path = `${GIVEN}/${pathOf(file)}`;
  try {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, file.bytes, { canOwn: true });
  } catch {
    throw new Error(`"${file.name}" cannot be the name of a file`);
  }
}

async function run(job: Job, loadDecoders?: DecoderLoader): Promise<Compilation> {
  if (job.meshes.length === 0) throw new Error("no mesh file was given");
  const memory = new Memory();
  const decoders = await loadDecoders?.(memory);
  const tellProgress = (stage: number, size: number, done: number) => {
    post({ stage: new TextDecoder().decode(memory.bytes(stage, size)), done });
  };
  const lines: string[] = [];
  const imports = { env: { ...decoders, tellProgress } };
  const { FS, callMain } = await startProgram(createProgram, job.module, memory, imports, (line) =>
    lines.push(line.replace(/^warren: /, "")),
  );

  FS.mkdirTree(GIVEN);
  FS.chdir(GIVEN);
  for (const file of [...job.files, ...job.meshes]) store(FS, file);
  FS.writeFile(SETTINGS, job.settings);
  const meshes = job.meshes.map(pathOf);
  const isMap = meshes.length === 1 && /\.map$/i.test(meshes[0]);
  const { level, report, mesh } = OUTPUTS;
  if (callMain([SETTINGS, level, report, isMap ? mesh : "", ...meshes]) !== 0)
    throw new Error(lines.join("\n"));
  return {
    level: FS.readFile(level),
    report: JSON.parse(new TextDecoder().decode(FS.readFile(report))) as Report,
    ...(isMap && { mesh: FS.readFile(mesh) }),
  };
}

export function serve(loadDecoders?: DecoderLoader): void {
  port.onmessage = ({ data }: MessageEvent<Job>) => {
    run(data, loadDecoders).then(
      (made) => {
        post(made, [made.level.buffer, ...(made.mesh ? [made.mesh.buffer] : [])]);
      },
      (error: unknown) => {
        post({ error: error instanceof Error ? error.message : String(error) });
      },
    );
  };
}
