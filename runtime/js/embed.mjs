// Prints a module whose default export is the given file: a script as it is, and WebAssembly gzipped
// and in Base64. As text in a module, either needs nothing of a bundler or a server. Base64 hides
// its repeats from a server's compression, so it is compressed first. Zopfli's gzip is smaller than
// zlib's.
import { readFileSync } from "node:fs";
import zopfli from "@gfx/zopfli";

async function textOf(path) {
  const bytes = readFileSync(path);
  if (!path.endsWith(".wasm")) return bytes.toString();
  const gzipped = await zopfli.gzipAsync(bytes, { numiterations: 5, blocksplittingmax: 0 });
  return Buffer.from(gzipped).toString("base64");
}

console.log(`export default ${JSON.stringify(await textOf(process.argv[2]))};`);
