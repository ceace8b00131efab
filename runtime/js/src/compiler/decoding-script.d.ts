/** The text of worker/decoding.ts, bundled. scripts/web-build writes this module. */
declare const script: string;
export default script;
