// `npx warren`: the command line tool, as WebAssembly, on this machine's own files.
import { fstatSync, fsyncSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isatty } from "node:tty";
import createProgram from "warren-tool";
import { loadDecoders } from "../compiler/decoders.js";
import { Memory, startProgram } from "../compiler/program.js";
import type { FileSystem } from "../compiler/program.js";
import { adaptToWindows, wordForTool } from "./windows-paths.js";

const IS_WINDOWS = process.platform === "win32";
/** WASI's number for an input or output error. */
const EIO = 29;

/** Emscripten takes each standard stream for a terminal, and each other one for a regular file. */
function correctStreams(files: FileSystem): void {
  for (const descriptor of [0, 1, 2]) files.getStream(descriptor).tty = isatty(descriptor);
  const open = files.open.bind(files);
  files.open = (...given) => {
    const stream = open(...given);
    stream.seekable = fstatSync(stream.nfd).isFile();
    return stream;
  };
}

/**
 * A depfile may name an output's folder, so the output must be no older than the rename that changed
 * that. Emscripten knows times only to the millisecond, which is too coarse for the tool to see to it.
 */
function touchOnRename(files: FileSystem): void {
  const rename = files.rename.bind(files);
  files.rename = (from, to) => {
    rename(from, to);
    const soon = Date.now() + 2;
    files.utime(to, soon, soon);
  };
}

/** Emscripten's own does nothing. EINVAL means that the file system has nothing to sync. */
function syncToDisk(descriptor: number): number {
  try {
    fsyncSync(descriptor);
    return 0;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EINVAL" ? 0 : EIO;
  }
}

function sleepFor(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

async function main(words: string[]): Promise<number> {
  const module = new WebAssembly.Module(readFileSync(join(__dirname, "warren.wasm")));
  const memory = new Memory();
  const { FS, callMain } = await startProgram(createProgram, module, memory, {
    env: { ...(await loadDecoders(memory)), sleepFor },
    wasi_snapshot_preview1: { fd_sync: (own: number): number => syncToDisk(FS.getStream(own).nfd) },
  });
  correctStreams(FS);
  touchOnRename(FS);
  if (IS_WINDOWS) adaptToWindows(FS);
  return callMain(IS_WINDOWS ? words.map(wordForTool) : words);
}

void main(process.argv.slice(2)).then((status) => (process.exitCode = status));
