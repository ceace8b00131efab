// WebAssembly's C++ library knows only POSIX paths, to which `C:/art` is relative. So the tool may
// put a folder before it, as in `/C:/game/C:/art`. No name on Windows has a colon or a backslash,
// so the last drive or network share in such a path is its true root.
import type { FileSystem } from "../compiler/program.js";

/** Makes the tool see the folders of a path. The root of a share stays one name. */
export function wordForTool(word: string): string {
  return word.replace(/\\\\[^\\/]+\\[^\\/]+|\\/g, (found) => (found.length > 1 ? found : "/"));
}

/** The path on Windows that a path of the tool's stands for. */
export function pathOnWindows(path: string): string {
  const rooted = path.replace(/^.*\/(?=[a-z]:([\\/]|$)|\\\\)/i, "");
  return /^[a-z]:$/i.test(rooted) ? `${rooted}/` : rooted;
}

const CALLS_WITH_PATHS = "lookupPath open readdir readlink rename stat unlink utime".split(" ");

export function adaptToWindows(files: FileSystem): void {
  const calls = files as unknown as Record<string, (...given: unknown[]) => unknown>;
  for (const name of CALLS_WITH_PATHS) {
    const call = calls[name];
    calls[name] = (...given) =>
      call(...given.map((each) => (typeof each === "string" ? pathOnWindows(each) : each)));
  }
  files.cwd = () => `/${wordForTool(process.cwd())}`;
}
