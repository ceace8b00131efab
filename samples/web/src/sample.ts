import { FileLoader } from "three";
import { messageOf } from "./faults.js";
import type { Task } from "./status.js";

const NAMES = ["sample.glb", "sample.wrn"];

/** The level that the page starts with. It is compiled already, so the compiler is not fetched. */
export async function downloadSample(task: Task): Promise<File[]> {
  const shares = NAMES.map(() => 0);
  const loader = new FileLoader().setResponseType("arraybuffer");
  const download = async (name: string, index: number) => {
    const bytes = await loader.loadAsync(name, ({ loaded, total }) => {
      shares[index] = total > 0 ? loaded / total : 0;
      task.show("Loading the level", (shares[0] + shares[1]) / 2);
    });
    return new File([bytes], name);
  };

  task.show("Loading the level", 0);
  // Both must end first, or the progress of one would cover the error of the other.
  const results = await Promise.allSettled(NAMES.map(download));
  return results.map((result, index) => {
    if (result.status === "fulfilled") return result.value;
    throw new Error(`${NAMES[index]} is missing: ${messageOf(result.reason)}`);
  });
}
