// Modules with no types of their own, which scripts/web-build bundles.

declare module "warren-worker" {
  const factory: import("./program.js").ProgramFactory;
  export default factory;
}

declare module "warren-tool" {
  const factory: import("./program.js").ProgramFactory;
  export default factory;
}

declare module "draco3dgltf/draco_decoder_gltf_nodejs.js" {
  const factory: typeof import("draco3d").createDecoderModule;
  export default factory;
}

declare module "draco3dgltf/draco_decoder_gltf.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
