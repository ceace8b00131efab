import type { SurfaceKind } from "../triangle.js";

export type Point = [x: number, y: number, z: number];
type Bounds = [min: Point, max: Point];
type Properties = Record<string, string>;

export interface Leak {
  /** At the hole itself. */
  position: Point;
  /** In square metres. */
  area: number;
  /** The names of the objects along its edge. */
  objects: string[];
  outline: Point[];
  /** From a seed to the hole. */
  path: Point[];
}

export interface Diagnostic {
  /** It stays the same from one release to the next, as the message may not. */
  code: string;
  message: string;
  object: string | null;
  position: Point | null;
  path: Point[];
}

/**
 * What `warren compile --report` writes, which docs/command-line.md explains. Positions are metres
 * with Y up, and have `origin` added back.
 */
export interface Report {
  triangles: number;
  nodes: number;
  cells: number;
  portals: number;
  objects: number;
  materials: number;
  area: number;
  bounds: Bounds;
  origin: Point;
  sealed: boolean;
  contents: string;
  has_pvs: boolean;
  has_texture_coordinates: boolean;
  surfaces: { material: string; kind: SurfaceKind; triangles: number; area: number | null }[];
  doors: string[];
  parts: {
    name: string;
    object: number;
    bounds: Bounds;
    pivot: Point;
    door: boolean;
    hides: boolean;
    properties: Properties;
  }[];
  markers: { name: string; position: Point; properties: Properties }[];
  volumes: { name: string; bounds: Bounds; layers: number; properties: Properties }[];
  triangles_by_kind: Record<SurfaceKind, number>;
  detail_triangles: number;
  open_sky: boolean;
  seeds_guessed: boolean;
  precision: number;
  gap: number;
  visibility: {
    mean_share: number;
    worst_share: number;
    worst_cell: number;
    worst_position: Point;
    cells_over_budget: number;
  } | null;
  /** The largest comes first. */
  leaks: Leak[];
  warnings: Diagnostic[];
  notes: Diagnostic[];
  allowed: Diagnostic[];
  stages: { name: string; seconds: number }[];
}
