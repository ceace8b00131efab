export { SceneCuller } from "./scene-culler.js";
export type { CompileSettings, LoadedGltf } from "./matching.js";
export type { CullerStatus } from "./status.js";
