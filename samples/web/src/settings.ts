// Finds a settings file, as `warren compile --config` reads, among those that came with a level.
import type { Settings } from "warren/compiler";
import { blaming } from "./faults.js";
import { baseOf, hasEnding, stemOf } from "./file-set.js";

/** A folder has other JSON too, such as a report. Only settings have these keys. */
const TELLING_KEY =
  /"(scale|up|seeds|rules|game|map_units|flip_winding|vis|cell_budget|allow)"\s*:/;
const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g;
const MOST_BYTES = 1_000_000;

export async function isSettingsFile(file: File): Promise<boolean> {
  return hasEnding(file, ".json") && file.size < MOST_BYTES && TELLING_KEY.test(await file.text());
}

/** The last that is named after the level, or else the last of all. */
export async function findSettingsFile(
  source: File,
  files: readonly File[],
): Promise<File | undefined> {
  const found: File[] = [];
  for (const file of files) if (await isSettingsFile(file)) found.push(file);
  const isOwn = ({ name }: File) => baseOf(name).startsWith(`${stemOf(source.name)}.`);
  return found.findLast(isOwn) ?? found.at(-1);
}

export function readSettings(file: File): Promise<Settings> {
  const parse = (text: string) => JSON.parse(text.replace(STRING_OR_COMMENT, "$1")) as Settings;
  return blaming(file, file.text().then(parse));
}
