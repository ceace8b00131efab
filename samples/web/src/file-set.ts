// A file's name here is its path within what the user gave, with "/" between folders.

export function hasEnding({ name }: File, ...endings: string[]): boolean {
  return endings.some((ending) => name.toLowerCase().endsWith(ending));
}

export function baseOf(path: string): string {
  return path.replace(/^.*[/\\]/s, "");
}

/** With its last "/", or empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function stemOf(path: string): string {
  return baseOf(path).replace(/\.[^.]*$/, "");
}

export function renamed(file: File, name: string): File {
  return new File([file], name);
}

/** A few names, and how many more there are. */
export function listOf(names: readonly string[]): string {
  const more = names.length > 3 ? [`${names.length - 3} more`] : [];
  return new Intl.ListFormat("en-GB").format([...names.slice(0, 3), ...more]);
}

/** The names along a path in lower case, from the file's own back to the first folder's. */
function stepsOf(path: string): string[] {
  return path.toLowerCase().split(/[/\\]/).reverse();
}

/** The files that came with a level, among which it looks for those that it names. */
export class FileSet {
  /** The paths that `need` did not find. */
  readonly missing = new Set<string>();
  /** Of two files with one path, it has the later. */
  readonly all: readonly File[];
  readonly #byBase = new Map<string, File[]>();

  constructor(files: readonly File[]) {
    this.all = [...new Map(files.map((file) => [file.name, file])).values()];
    for (const file of this.all) {
      const [base] = stepsOf(file.name);
      const namesakes = this.#byBase.get(base) ?? [];
      namesakes.push(file);
      this.#byBase.set(base, namesakes);
    }
  }

  /**
   * A file that is dropped by itself has lost its folders, and exporters write paths of their own
   * machines. So this takes the file whose path ends most like the given one, in any case.
   */
  find(path: string): File | undefined {
    const wanted = stepsOf(path);
    const likeness = ({ name }: File) => {
      const steps = stepsOf(name);
      const unlike = wanted.findIndex((step, index) => step !== steps[index]);
      return unlike < 0 ? wanted.length : unlike;
    };
    return this.#byBase.get(wanted[0])?.reduce((a, b) => (likeness(a) > likeness(b) ? a : b));
  }

  /** Finds what a file refers to, and otherwise notes that it is missing. */
  need(reference: string, from: File): File | undefined {
    const file = this.find(folderOf(from.name) + reference);
    if (!file) this.missing.add(reference);
    return file;
  }

  lacks({ name }: File): boolean {
    return [...this.missing].some((path) => stepsOf(path)[0] === stepsOf(name)[0]);
  }
}
