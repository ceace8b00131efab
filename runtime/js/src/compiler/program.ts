// Starts one of the two programs that compiler/wasm builds.

/** The calls of Emscripten's file system that are used here. */
export interface FileSystem {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  cwd(): string;
  writeFile(path: string, contents: Uint8Array | string, options?: { canOwn: boolean }): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  open(path: string, ...rest: unknown[]): Stream;
  rename(from: string, to: string): void;
  /** The times are milliseconds since 1970. */
  utime(path: string, read: number, changed: number): void;
  getStream(descriptor: number): Stream;
}

export interface Stream {
  /** Under node, the system's own descriptor. */
  nfd: number;
  tty: boolean;
  seekable: boolean;
}

export interface Program {
  FS: FileSystem;
  /** Returns the exit status. */
  callMain: (words: string[]) => number;
}

/** What Emscripten's script for a program exports. */
export type ProgramFactory = (options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (made: WebAssembly.Instance) => void,
  ): void;
  printErr?: (line: string) => void;
}) => Promise<Program>;

/** A program's memory. Growth replaces its buffer, and an address past 2 GB arrives negative. */
export class Memory {
  source?: WebAssembly.Memory;

  bytes(address: number, count: number): Uint8Array {
    return new Uint8Array(this.#buffer, address >>> 0, count >>> 0);
  }

  doubles(address: number, count: number): Float64Array {
    return new Float64Array(this.#buffer, address >>> 0, count);
  }

  get #buffer(): ArrayBuffer {
    return this.source?.buffer ?? new ArrayBuffer(0);
  }
}

/** `imports` are added to Emscripten's own, or take their place. */
export function startProgram(
  factory: ProgramFactory,
  module: WebAssembly.Module,
  memory: Memory,
  imports: WebAssembly.Imports,
  printErr?: (line: string) => void,
): Promise<Program> {
  return factory({
    printErr,
    instantiateWasm(own, receive) {
      const all = { ...own };
      for (const [name, more] of Object.entries(imports)) all[name] = { ...own[name], ...more };
      const instance = new WebAssembly.Instance(module, all);
      memory.source = instance.exports.memory as WebAssembly.Memory;
      receive(instance);
    },
  });
}
