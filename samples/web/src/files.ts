// Where a level's two files come from: the server, or the user.
import { FileLoader } from "three";
import { messageOf, page, say, showProgress } from "./page.js";

export interface LevelFiles {
  readonly glb: File;
  readonly wrn: File;
}

export async function downloadSample(): Promise<LevelFiles> {
  const names = ["sample.glb", "sample.wrn"];
  const shares = names.map(() => 0);
  const loader = new FileLoader().setResponseType("arraybuffer");
  const download = async (name: string, index: number) => {
    const bytes = await loader.loadAsync(name, ({ loaded, total }) => {
      shares[index] = total > 0 ? loaded / total : 0;
      showProgress("Loading the level", (shares[0] + shares[1]) / 2);
    });
    return new File([bytes], name);
  };

  showProgress("Loading the level", 0);
  // Both must end first, or the progress of one would cover the error of the other.
  const results = await Promise.allSettled(names.map(download));
  const [glb, wrn] = results.map((result, index) => {
    if (result.status === "fulfilled") return result.value;
    throw new Error(`${names[index]} is missing: ${messageOf(result.reason)}`);
  });
  return { glb, wrn };
}

/** Calls `take` whenever the user has given both files, together or one after the other. */
export function acceptFiles(take: (files: LevelFiles) => void): void {
  let glb: File | undefined;
  let wrn: File | undefined;
  const receive = (files: FileList | null | undefined) => {
    const withEnding = (ending: string) =>
      Array.from(files ?? []).find(({ name }) => name.toLowerCase().endsWith(ending));
    glb = withEnding(".glb") ?? glb;
    wrn = withEnding(".wrn") ?? wrn;
    if (glb && wrn) {
      take({ glb, wrn });
      glb = wrn = undefined;
    } else if (glb) say(`Now drop the .wrn that warren compiled from ${glb.name}.`);
    else if (wrn) say(`Now drop the .glb that ${wrn.name} was compiled from.`);
    else say("Drop a .glb, and the .wrn that warren compiled from it.");
  };

  addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    receive(event.dataTransfer?.files);
  });
  page.files.addEventListener("change", () => {
    receive(page.files.files);
    page.files.value = "";
  });
}
