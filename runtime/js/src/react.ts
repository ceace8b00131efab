// Hooks for react-three-fiber.
import { useFrame, useLoader } from "@react-three/fiber";
import { useEffect, useState } from "react";
import { Loader } from "three";
import type { Object3D } from "three";
import { Level } from "./index.js";
import type { CompileSettings, LoadedGltf } from "./three/matching.js";
import { SceneCuller } from "./three/index.js";

class LevelLoader extends Loader<Level> {
  override load(
    url: string,
    onLoad: (level: Level) => void,
    _onProgress?: unknown,
    onError: (error: unknown) => void = reportError,
  ): void {
    Level.load(url).then(onLoad, onError);
  }
}

/** Suspends until a `.wrn` file is loaded. All who ask for a URL share its level, which stays open. */
export function useLevel(url: string): Level {
  return useLoader(LevelLoader, url);
}

/**
 * Culls for the canvas's camera while the component is mounted. `source` is what SceneCuller.create
 * takes, or a ref to such a node. It is null until the culler is ready, and throws if none can be made.
 */
export function useCuller(
  level: Level,
  source: LoadedGltf | Object3D | { readonly current: Object3D | null } | null,
  { file, scale, up }: CompileSettings = {},
): SceneCuller | null {
  const [culler, setCuller] = useState<SceneCuller | null>(null);
  useEffect(() => {
    const given = source && "current" in source ? source.current : source;
    if (!given)
      throw new Error("useCuller has no node: give the ref itself, and put it on a group");
    let isMounted = true;
    let made: SceneCuller | undefined;
    SceneCuller.create(level, given, { file, scale, up }).then(
      (ready) => {
        if (isMounted) setCuller((made = ready));
        else ready.dispose();
      },
      (error: unknown) => {
        // An error reaches the page's boundary only if it is thrown as React renders.
        if (isMounted)
          setCuller(() => {
            throw error;
          });
      },
    );
    return () => {
      isMounted = false;
      made?.dispose();
      setCuller(null);
    };
  }, [level, source, file, scale, up]);

  useFrame(({ camera }) => {
    // A frame may come between the disposal and React's next render.
    if (culler?.view.isOpen) culler.update(camera);
  });
  return culler;
}
