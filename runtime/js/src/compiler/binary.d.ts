/** The WebAssembly module, gzipped and in Base64. scripts/web-build writes it. */
declare const binary: string;
export default binary;
