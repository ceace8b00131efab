// Gathers the files and folders that the user drops or chooses.
import { renamed } from "./file-set.js";
import { counts, page } from "./page.js";

const MOST_FILES = 20_000;

function checkCount(count: number): void {
  if (count > MOST_FILES)
    throw new Error(`That is over ${counts.format(MOST_FILES)} files. Give a smaller folder.`);
}

async function collect(entry: FileSystemEntry, files: File[]): Promise<void> {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    const file = await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry));
    checkCount(files.push(renamed(file, entry.fullPath.slice(1))));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a folder's entries in batches, of which the last is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (batch.length === 0) return;
    for (const each of batch) await collect(each, files);
  }
}

async function readDrop({ items }: DataTransfer): Promise<File[]> {
  // The items can be read only until the event has been handled, and so before any await.
  const given = Array.from(items, (item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const files: File[] = [];
  for (const { entry, file } of given) {
    if (entry?.isDirectory) await collect(entry, files);
    else if (file) files.push(file);
  }
  return files;
}

function readChoice(input: HTMLInputElement): File[] {
  const files = Array.from(input.files ?? []);
  // Choosing the same files again must be a change too.
  input.value = "";
  checkCount(files.length);
  return files.map((file) => renamed(file, file.webkitRelativePath || file.name));
}

/** Calls `take` at once each time, with a function that it must call at once to get the files. */
export function acceptFiles(take: (read: () => File[] | Promise<File[]>) => void): void {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dragging");
  });
  addEventListener("dragleave", () => {
    classList.remove("dragging");
  });
  addEventListener("drop", (event) => {
    const { dataTransfer } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.remove("dragging");
    take(() => readDrop(dataTransfer));
  });

  const offer = (button: HTMLElement, input: HTMLInputElement) => {
    button.addEventListener("click", () => {
      input.click();
    });
    input.addEventListener("change", () => {
      take(() => readChoice(input));
    });
  };
  offer(page.chooseFiles, page.files);
  offer(page.chooseFolder, page.folder);
}
