import type { SurfaceKind } from "../triangle.js";
import type { Point } from "./report.js";

type Contents = "visibility" | "collision";

/** Gives attributes to the triangles whose names match. In a pattern, `*` and `?` are wild. */
interface Rule {
  object?: string;
  material?: string;
  kind?: SurfaceKind;
  /** Collision layers, as bit numbers from 0 to 31. */
  layers?: readonly number[];
  two_sided?: boolean;
  structure?: boolean;
}

/** The keys of a settings file, which docs/settings.md explains. Lengths are metres, with Y up. */
export interface Settings {
  scale?: number;
  up?: "y" | "z";
  map_units?: number;
  map_up?: "y" | "z";
  game?: "auto" | "quake" | "quake2" | "quake3" | "half-life" | "generic";
  /** Folders among the given files. */
  game_folders?: readonly string[];
  flip_winding?: boolean;
  keep_texture_coordinates?: boolean;
  rules?: readonly Rule[];
  seeds?: readonly Readonly<Point>[];
  gap?: number;
  auto_detail?: boolean;
  cell_budget?: number;
  vis?: "full" | "fast" | "none";
  vis_effort?: number;
  two_sided?: boolean;
  contents?: "all" | Contents | readonly Contents[];
  origin?: Readonly<Point>;
  allow?: readonly string[];
}
