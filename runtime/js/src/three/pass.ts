import type { Camera, Layers, WebGLRenderer } from "three";

/** The cameras that an ArrayCamera, such as WebXR's, draws with. Any other camera has none. */
export function eyesOf(camera: Camera): readonly Camera[] | undefined {
  return (camera as { cameras?: Camera[] }).cameras;
}

/** The render of the scene that is under way. */
export class Pass {
  /** How many have begun and not ended. A mirror renders the scene in the midst of a render. */
  depth = 0;
  /** The camera of the outermost, if that is culled. */
  camera: Camera | null = null;
  /** Only WebGLRenderer is known to take a new index or count between two draws. */
  canSwap = false;
  /** It has yet to draw its shadow maps, for which it asks each mesh with the camera's layers. */
  awaitsShadows = false;

  get isCulled(): boolean {
    return this.depth === 1 && this.camera !== null;
  }

  cull(renderer: WebGLRenderer, camera: Camera): void {
    this.camera = camera;
    this.canSwap = "isWebGLRenderer" in renderer;
    this.awaitsShadows = this.canSwap && renderer.shadowMap.enabled;
  }

  /** A raycaster has layers of its own. */
  owns(layers: Layers): boolean {
    if (!this.camera) return false;
    const eyes = eyesOf(this.camera);
    for (let i = 0; eyes && i < eyes.length; i++) if (eyes[i].layers === layers) return true;
    return layers === this.camera.layers;
  }
}
