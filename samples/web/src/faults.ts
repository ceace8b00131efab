// Says what is wrong with a file, in words that name it.
import { hasEnding } from "./file-set.js";

/** How each format starts, in Latin-1. */
const IMPOSTORS: readonly (readonly [RegExp, string])[] = [
  [/^\x89PNG/, "a PNG picture"],
  [/^\xff\xd8\xff/, "a JPEG picture"],
  [/^GIF8/, "a GIF picture"],
  [/^RIFF.{4}WEBP/s, "a WebP picture"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer"],
  [/^\s*<(!doctype )?html/i, "a web page"],
];

const GLB_HEADER_BYTES = 12;

/** Some of three.js's loaders reject with an event or a plain object. */
export function messageOf(error: unknown): string {
  const message = error instanceof Object && "message" in error ? error.message : error;
  return typeof message === "string" ? message : "its data is damaged";
}

export async function blaming<Result>(file: File, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (cause) {
    const message = messageOf(cause);
    throw new Error(message.includes(file.name) ? message : `${file.name}: ${message}`, { cause });
  }
}

/** Rejects a file that is plainly not what its name says, of which a parser would say nothing useful. */
export async function checkStart(file: File): Promise<void> {
  const { name, size } = file;
  if (size === 0) throw new Error(`${name} is empty. Export it again.`);
  const bytes = await blaming(file, file.slice(0, 32).arrayBuffer());
  const start = String.fromCharCode(...new Uint8Array(bytes));
  for (const [pattern, kind] of IMPOSTORS)
    if (pattern.test(start)) throw new Error(`${name} is ${kind}, and not a level.`);

  if (!hasEnding(file, ".glb") || start.trimStart().startsWith("{")) return;
  if (!"glTF".startsWith(start.slice(0, 4))) throw new Error(`${name} is not a glTF file.`);
  if (size < GLB_HEADER_BYTES || size < new DataView(bytes).getUint32(8, true))
    throw new Error(`${name} is cut short, at ${size} bytes. Copy or export it again.`);
}
