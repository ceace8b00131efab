// What a level holds, as plain data that outlasts it.
import type { Box, Vec3 } from "./geometry.js";
import type { Address } from "./wasm/exports.js";
import { heap, wasm } from "./wasm/module.js";
import * as put from "./wasm/put.js";
import { read, textAt } from "./wasm/reader.js";

export interface LevelInfo {
  readonly triangleCount: number;
  readonly bounds: Box;
  /** The area in square metres, without ignored triangles and volumes. */
  readonly area: number;
  /** Add it to a level coordinate to get the source's coordinate. */
  readonly origin: Vec3;
  /** No playable space reaches the outside. */
  readonly sealed: boolean;
  /** Without a potentially visible set, every cell lists everything. */
  readonly hasPvs: boolean;
  readonly hasTextureCoordinates: boolean;
  /**
   * Without visibility every object may be visible, and without collision nothing collides.
   * Without all, triangles have no corners and are in no range.
   */
  readonly contents: "all" | "visibility" | "collision" | "visibility,collision";
}

/** Custom properties. Numbers and booleans are spelled as in JSON. */
export type Properties = ReadonlyMap<string, string>;

/** One placed mesh. What its file's format does not have is NONE. */
export interface LevelObject {
  readonly name: string;
  /** The box round it where it was built. */
  readonly bounds: Box;
  /** Its file's place among the compiler's inputs, from 0. */
  readonly file: number;
  /** An index into a glTF's `nodes`. */
  readonly node: number;
  /** Its place among that node's EXT_mesh_gpu_instancing instances. */
  readonly instance: number;
  /** An index into a glTF's `meshes`. */
  readonly mesh: number;
  readonly properties: Properties;
}

export interface LevelMaterial {
  readonly name: string;
  /** The first of the compiler's inputs that has it. */
  readonly file: number;
  /** An index into a glTF's `materials`, or NONE. */
  readonly material: number;
  readonly properties: Properties;
}

/** A named empty from the modelling tool. */
export interface Marker {
  readonly name: string;
  /** 16 numbers, column by column. */
  readonly transform: readonly number[];
  readonly position: Vec3;
  readonly properties: Properties;
}

/** A named region of any shape, which may overlap walls and other volumes. */
export interface Volume {
  readonly name: string;
  readonly bounds: Box;
  /** What it was made of, as an index into Level.objects. */
  readonly object: number;
  /** A mask of layers. */
  readonly layers: number;
  readonly properties: Properties;
}

/** A connected piece of open space. It need not be convex. */
export interface Cell {
  readonly bounds: Box;
  /** The space that it holds, in cubic metres. */
  readonly volume: number;
  /** Indices into Level.portals. */
  readonly portals: readonly number[];
  /** It lists the whole level, as the void behind a hole does. */
  readonly seesEverything: boolean;
}

/** A convex opening between two cells. It covers the real opening, and may be larger. */
export interface Portal {
  /** A unit vector that points to the front. */
  readonly normal: Vec3;
  /** They run counter-clockwise, seen from the front. */
  readonly corners: readonly Vec3[];
  readonly frontCell: number;
  readonly backCell: number;
  /** An index into Level.doors, or NONE. */
  readonly door: number;
}

/** The arrays that a renderer uploads once. DrawRange refers to them. */
export interface DrawMesh {
  /** x, y and z for each vertex. */
  readonly positions: Float32Array;
  /** Three for each drawn triangle, in draw order. Doors come last. */
  readonly indices: Uint32Array;
  /** The number of the triangle at each place of that order. */
  readonly triangles: Uint32Array;
}

/** @internal */
export function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

/** The names of the sets of WarrenContents from 1 on, short of all. */
const CONTENTS = ["visibility", "collision", "visibility,collision"] as const;

/** @internal */
export function readSummary(level: Address) {
  const summary = put.output();
  wasm.warrenLevelInfo(summary, level);
  const reader = read(summary);
  const [triangleCount, objects, materials, doors, markers, volumes, , cells, portals] = times(
    10,
    () => reader.int(),
  );
  const bounds = reader.box();
  const info: LevelInfo = {
    triangleCount,
    bounds,
    area: reader.double(),
    origin: { x: reader.double(), y: reader.double(), z: reader.double() },
    sealed: reader.flag(0),
    hasPvs: reader.flag(1),
    hasTextureCoordinates: reader.flag(2),
    contents: CONTENTS.at(reader.skip(1).int() - 1) ?? "all",
  };
  return { info, counts: { objects, materials, doors, markers, volumes, cells, portals } };
}

/** Copies a WarrenPropertyList. */
function readProperties(list: Address): Properties {
  // The list is put anew for each call, since a long one would outlast its place.
  const reader = read(list);
  const [store, first, count] = times(3, () => reader.int());
  const entries = times(count, (index): [string, string] => {
    const property = put.output();
    wasm.warrenProperty(property, put.triple(store, first, count), index);
    return [read(property).text(), read(property + 4).text()];
  });
  return new Map(entries);
}

/** @internal */
export function readObjectProperties(level: Address, object: number): Properties {
  const list = put.output();
  wasm.warrenObjectProperties(list, level, object);
  return readProperties(list);
}

/** @internal */
export function readObject(level: Address, index: number): LevelObject {
  const source = put.output();
  wasm.warrenObjectSource(source, level, index);
  const box = put.output();
  wasm.warrenObjectBounds(box, level, index);
  const bounds = read(box).box();
  const reader = read(source);
  return {
    name: textAt(wasm.warrenObjectName(level, index)),
    bounds,
    file: reader.int(),
    node: reader.int(),
    instance: reader.int(),
    mesh: reader.int(),
    properties: readObjectProperties(level, index),
  };
}

/** @internal */
export function readMaterial(level: Address, index: number): LevelMaterial {
  const source = put.output();
  wasm.warrenMaterialSource(source, level, index);
  const list = put.output();
  wasm.warrenMaterialProperties(list, level, index);
  const reader = read(source);
  return {
    name: textAt(wasm.warrenMaterialName(level, index)),
    file: reader.int(),
    material: reader.int(),
    properties: readProperties(list),
  };
}

/** @internal */
export function readMarker(level: Address, index: number): Marker {
  const marker = put.output();
  wasm.warrenMarker(marker, level, index);
  const reader = read(marker);
  const name = reader.text();
  const transform = times(16, () => heap.floats[reader.next()]);
  const [x, y, z] = transform.slice(12);
  const properties = readProperties(reader.next() << 2);
  return { name, transform, position: { x, y, z }, properties };
}

/** @internal */
export function readVolume(level: Address, index: number): Volume {
  const volume = put.output();
  wasm.warrenVolume(volume, level, index);
  const reader = read(volume);
  const own = {
    name: reader.text(),
    bounds: reader.box(),
    object: reader.int(),
    layers: reader.int(),
  };
  return { ...own, properties: readObjectProperties(level, own.object) };
}

/** @internal */
export function readCell(level: Address, index: number): Cell {
  const cell = put.output();
  wasm.warrenCell(cell, level, index);
  const reader = read(cell);
  return {
    bounds: reader.box(),
    volume: heap.floats[reader.next()],
    portals: [...reader.indices()],
    seesEverything: reader.bool(),
  };
}

/** @internal */
export function readPortal(level: Address, index: number): Portal {
  const portal = put.output();
  wasm.warrenPortal(portal, level, index);
  const reader = read(portal);
  const normal = reader.vec3();
  reader.skip(1); // the plane's offset
  const [firstCorner, cornerCount, frontCell, backCell, door] = times(5, () => reader.int());
  reader.seek(firstCorner);
  return { normal, corners: times(cornerCount, () => reader.vec3()), frontCell, backCell, door };
}

/** @internal */
export function readDrawMesh(level: Address): DrawMesh {
  const mesh = put.output();
  wasm.warrenDrawMesh(mesh, level);
  const reader = read(mesh);
  return {
    positions: new Float32Array(wasm.memory.buffer, reader.int(), 3 * reader.int()).slice(),
    indices: reader.indices(),
    triangles: reader.indices(),
  };
}
