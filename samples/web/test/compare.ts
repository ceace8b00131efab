import type { JSHandle } from "playwright-core";
import type { Game } from "../src/game.js";

/** An eye, and then the direction in which it looks. */
export type Viewpoint = readonly number[];

export interface Comparison {
  readonly differingPixels: number;
  /** That many pixels differ from the same view without shadows. */
  readonly shadedPixels: number;
  /** Of the main pass, with culling and without. */
  readonly triangles: [on: number, off: number];
}

/** Draws a view by the page's own switch, with culling and without, and the shadow maps near it anew. */
export function compare(handle: JSHandle<Game>, viewpoint: Viewpoint): Promise<Comparison> {
  return handle.evaluate((game, [x, y, z, dx, dy, dz]): Comparison => {
    const { renderer, world, player } = game;
    const gl = renderer.getContext();
    const culling = document.getElementById("culling") as HTMLInputElement;
    const { lamps } = world.lighting;
    const draw = (isCulling: boolean, shadowIntensity: number) => {
      culling.checked = isCulling;
      for (const { shadow } of lamps) shadow.intensity = shadowIntensity;
      // The counts of a frame take in its shadow maps, so those are drawn in a frame of their own.
      if (lamps.length > 0 && shadowIntensity > 0) {
        world.lighting.redrawShadows(player.camera.position);
        renderer.setScissorTest(true);
        renderer.setScissor(0, 0, 0, 0);
        game.draw();
        renderer.setScissorTest(false);
      }
      game.draw();
      const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
      const pixels = new Uint32Array(width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
      return { pixels, triangles: renderer.info.render.triangles };
    };

    player.camera.position.set(x, y, z);
    player.camera.lookAt(x + dx, y + dy, z + dz);
    const [unshaded, off, on] = [draw(true, 0), draw(false, 1), draw(true, 1)];
    const countDiffering = ({ pixels }: typeof on) =>
      pixels.filter((pixel, index) => pixel !== on.pixels[index]).length;
    return {
      differingPixels: countDiffering(off),
      shadedPixels: countDiffering(unshaded),
      triangles: [on.triangles, off.triangles],
    };
  }, viewpoint);
}
