// Prints a module whose default export is the given file, gzipped and in Base64.
// As text in a module, WebAssembly needs nothing of a bundler or a server. Base64 hides its repeats
// from a server's compression, so it is compressed first. Zopfli's gzip is smaller than zlib's.
import { readFileSync } from "node:fs";
import zopfli from "@gfx/zopfli";

const gzipped = await zopfli.gzipAsync(readFileSync(process.argv[2]), {
  numiterations: 5,
  blocksplittingmax: 0,
});
console.log(`export default "${Buffer.from(gzipped).toString("base64")}";`);
