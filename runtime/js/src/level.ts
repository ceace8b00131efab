import { Collider } from "./collider.js";
import * as contents from "./contents.js";
import type {
  Cell,
  DrawMesh,
  LevelInfo,
  LevelMaterial,
  LevelObject,
  Marker,
  Portal,
  Volume,
} from "./contents.js";
import { Door } from "./door.js";
import type { Box, Matrix, Vec3, Vector } from "./geometry.js";
import type { RayHit } from "./hits.js";
import { LevelError } from "./level-error.js";
import { List } from "./list.js";
import { Part } from "./part.js";
import { readTriangle, TextureCoordinates, Triangle } from "./triangle.js";
import type { Address } from "./wasm/exports.js";
import { buffer, readIndex } from "./wasm/lists.js";
import { heap, start, wasm } from "./wasm/module.js";
import { OpenLevel } from "./wasm/open-level.js";
import * as put from "./wasm/put.js";
import { read } from "./wasm/reader.js";

async function download(url: string | URL, init?: RequestInit): Promise<Uint8Array> {
  try {
    const response = await fetch(url, init);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    if (init?.signal?.aborted) throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new LevelError("unreadable", `cannot load ${String(url)}: ${reason}`, { cause });
  }
}

/**
 * A compiled level. Lengths are metres, Y is up, and the axes are right-handed. An index that is out
 * of range, such as NONE, gets an empty answer.
 */
export class Level extends Collider {
  readonly info: LevelInfo;
  readonly objects: readonly LevelObject[];
  readonly materials: readonly LevelMaterial[];
  readonly markers: readonly Marker[];
  readonly volumes: readonly Volume[];
  readonly doors: readonly Door[];
  readonly #counts: { cells: number; portals: number };
  #cells?: readonly Cell[];
  #parts?: readonly Part[];
  #portals?: readonly Portal[];

  /**
   * Fetches and validates a `.wrn` file. It rejects with a LevelError, unless it is aborted.
   * Node fetches no files, so there use `fromBytes`.
   */
  static async load(url: string | URL, init?: RequestInit): Promise<Level> {
    const [bytes] = await Promise.all([download(url, init), start()]);
    return new Level(new OpenLevel(bytes, String(url)));
  }

  /** Copies and validates the bytes of a `.wrn` file. It rejects with a LevelError. */
  static async fromBytes(bytes: ArrayBuffer | ArrayBufferView): Promise<Level> {
    const view = ArrayBuffer.isView(bytes)
      ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
      : new Uint8Array(bytes);
    await start();
    return new Level(new OpenLevel(view, "the level"));
  }

  private constructor(opened: OpenLevel) {
    super(opened, null);
    const { info, counts } = contents.readSummary(this.#address);
    this.info = info;
    this.objects = this.#readEach(counts.objects, contents.readObject);
    this.materials = this.#readEach(counts.materials, contents.readMaterial);
    this.markers = this.#readEach(counts.markers, contents.readMarker);
    this.volumes = this.#readEach(counts.volumes, contents.readVolume);
    this.doors = contents.times(counts.doors, (index) => new Door(opened, index));
    this.#counts = counts;
  }

  /** Frees its memory, and disposes all that was made for it. A query on any of those then throws. */
  dispose(): void {
    this.opened.handle.dispose();
  }

  /**
   * This level somewhere else, as one that was made apart is. `placement` takes it into the world, and
   * must have an inverse. Each query reads that array anew, so change it to move the collider.
   */
  placed(placement: Matrix): Collider {
    return new Collider(this.opened, placement);
  }

  /**
   * The doors, lifts and all else that the game may move or switch off. From the first call on, a
   * VisibleSet lists them in its `parts`, and leaves them out of its `ranges`.
   */
  useParts(): readonly Part[] {
    const { opened } = this;
    if (opened.partCount > 0) opened.useParts();
    return (this.#parts ??= contents.times(opened.partCount, (index) => new Part(opened, index)));
  }

  /** They are read when first asked for. */
  get cells(): readonly Cell[] {
    return (this.#cells ??= this.#readEach(this.#counts.cells, contents.readCell));
  }

  /** They are read when first asked for. */
  get portals(): readonly Portal[] {
    return (this.#portals ??= this.#readEach(this.#counts.portals, contents.readPortal));
  }

  /** Triangles are numbered in import order. */
  triangle(index: number, into = new Triangle()): Triangle {
    return readTriangle(this.#address, index, into);
  }

  /** The texture coordinates at a hit, or null if the level keeps none. */
  textureCoordinates(hit: RayHit, into = new TextureCoordinates()): TextureCoordinates | null {
    const found = put.output();
    if (!wasm.warrenTextureCoordinates(this.#address, hit.triangle, hit.u, hit.v, found))
      return null;
    const reader = read(found);
    into.u = heap.floats[reader.next()];
    into.v = heap.floats[reader.next()];
    return into;
  }

  /** A copy of the drawn triangles, for a renderer that has no meshes of its own. */
  drawMesh(): DrawMesh {
    return contents.readDrawMesh(this.#address);
  }

  /** The cell at a point, or NONE in solid, outside a sealed level, or far beyond the bounds. */
  locate(point: Vec3): number {
    return wasm.warrenLocate(this.#address, put.vec3(point));
  }

  /** Searches for a point that is well inside a cell. Null if that is a sliver, or not playable. */
  pointInCell(cell: number, into?: Vector): Vector | null {
    const point = put.output();
    return wasm.warrenPointInCell(this.#address, cell, point) ? read(point).vec3(into) : null;
  }

  /** The cells that a segment crosses, in order. Walls do not stop it. */
  cellsAlong(from: Vec3, to: Vec3, into = new List<number>()): List<number> {
    do {
      const { written, items, capacity } = buffer.open();
      wasm.warrenCellsAlong(written, this.#address, put.vec3(from), put.vec3(to), items, capacity);
    } while (buffer.overflowed());
    return buffer.copyTo(into, readIndex);
  }

  /** The cells that a box touches, each once. Near slanted walls a neighbour may be included. */
  cellsTouching(box: Box, into = new List<number>()): List<number> {
    do {
      const { written, items, capacity } = buffer.open();
      wasm.warrenCellsTouching(written, this.#address, put.box(box), items, capacity);
    } while (buffer.overflowed());
    return buffer.copyTo(into, readIndex);
  }

  /** Whether a segment passes through a portal, in either direction. */
  passesThrough(portal: number, from: Vec3, to: Vec3): boolean {
    return !!wasm.warrenPassesThrough(this.#address, portal, put.vec3(from), put.vec3(to));
  }

  /** Whether portals lead from one cell to the other past no closed door. */
  areConnected(cellA: number, cellB: number): boolean {
    return !!wasm.warrenAreConnected(this.#address, cellA, cellB, this.opened.putDoors());
  }

  /** Whether any point of one cell may see any of the other, with all doors open. True for NONE. */
  canSee(fromCell: number, toCell: number): boolean {
    return !!wasm.warrenCanSee(this.#address, fromCell, toCell);
  }

  /** Whether an object within `box` may be visible from a cell. True from NONE. */
  canSeeBox(fromCell: number, box: Box): boolean {
    return !!wasm.warrenCanSeeBox(this.#address, fromCell, put.box(box));
  }

  get #address(): Address {
    return this.opened.handle.address;
  }

  #readEach<Item>(count: number, readItem: (level: Address, index: number) => Item): Item[] {
    return contents.times(count, (index) => readItem(this.#address, index));
  }
}
