// With `--import`, this makes "three" mean the oldest release that the package supports.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  return next(specifier.replace(/^three(?=$|\/)/, "three-oldest"), context);
}
