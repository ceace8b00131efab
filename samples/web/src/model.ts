import type { Object3D } from "three";
import type { Level, LevelObject } from "warren";
import type { SceneCuller } from "warren/three";

/** How a file's coordinates become metres with Y up. */
export interface Placing {
  readonly scale: number;
  readonly up: "y" | "z";
}

export interface Culler extends Pick<SceneCuller, "enabled" | "doors" | "update" | "mayShow"> {
  readonly status: { readonly idle: string | null };
}

/** What a level looks like, in its file's coordinates. */
export interface Model {
  readonly root: Object3D;
  /** Call it once the root is in the level's space. It rejects if the level is another file's. */
  createCuller(level: Level, placing: Placing): Promise<Culler>;
  /** How a level was compiled from it, if that can be told. Call it before the root is moved. */
  findPlacing?(level: Level): Placing | undefined;
  nodesOf(object: LevelObject): Object3D[];
}
