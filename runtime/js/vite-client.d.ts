// The types of what the Vite plug-in gives. Add "warren/vite/client" to `types` in tsconfig.json.

declare module "*?warren" {
  /** The URL of the compiled level. */
  const level: string;
  export default level;
  /** Only a `.map` has this: the URL of its textured `.glb`. */
  export const mesh: string;
}
