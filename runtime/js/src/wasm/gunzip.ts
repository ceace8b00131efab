/** The bytes that embed.mjs made this text of. */
export function gunzip(base64: string): Promise<ArrayBuffer> {
  const gzipped = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  return new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
