import { NONE } from "./geometry.js";
import type { Box, Matrix } from "./geometry.js";
import type { Level } from "./level.js";
import { putLight } from "./light.js";
import type { ShadowLight } from "./light.js";
import { List } from "./list.js";
import type { Address } from "./wasm/exports.js";
import { Handle } from "./wasm/handle.js";
import { fillFromSpan, readIndex } from "./wasm/lists.js";
import { wasm } from "./wasm/module.js";
import type { OpenLevel } from "./wasm/open-level.js";
import * as put from "./wasm/put.js";
import { read } from "./wasm/reader.js";
import type { Reader } from "./wasm/reader.js";

const GRAINS = ["triangles", "primitives", "objects"] as const;
const DEPTH_RANGES = ["minus-one-to-one", "zero-to-one", "one-to-zero"] as const;

/** A projection's clip-space depth, from near to far. WebGL has the first, and WebGPU the second. */
export type DepthRange = (typeof DEPTH_RANGES)[number];

export interface Listing {
  /** How finely answers are listed. Each gives what those after it do, and costs more. */
  readonly grain?: (typeof GRAINS)[number];
  /** How many spare triangles may be drawn to save one draw call. Ranges are joined to suit. */
  readonly drawCost?: number;
}

/** Consecutive triangles of the level's DrawMesh that share a material. */
export interface DrawRange {
  /** This and `count` are in triangles: multiply by 3 for indices. */
  first: number;
  count: number;
  material: number;
}

/** The triangles of one object that have one material, as its source has them. */
export interface VisiblePrimitive {
  object: number;
  /** An index into the `primitives` of the object's glTF mesh, or NONE. */
  primitive: number;
  material: number;
}

function readRange(reader: Reader, into: DrawRange = { first: 0, count: 0, material: 0 }) {
  into.first = reader.int();
  into.count = reader.int();
  into.material = reader.int();
  return into;
}

function readPrimitive(
  reader: Reader,
  into: VisiblePrimitive = { object: 0, primitive: 0, material: 0 },
) {
  into.object = reader.int();
  into.primitive = reader.int();
  into.material = reader.int();
  return into;
}

/**
 * What a camera, a cell or a light may see, by the latest gather. No answer ever leaves out something
 * visible. Keep one for each camera or light.
 */
export class VisibleSet {
  /** The cells that sight reaches, each once and in no set order. */
  readonly cells = new List<number>();
  /** The objects that may show, each once and in no set order. */
  readonly objects = new List<number>();
  /** The primitives that may show, in no set order. It is empty if the grain is "objects". */
  readonly primitives = new List<VisiblePrimitive>();
  /** The triangles that may show, sorted by material. It is empty unless the grain is "triangles". */
  readonly ranges = new List<DrawRange>();
  /** The indices of the parts that may show where they now stand, after Level.useParts(). */
  readonly parts = new List<number>();
  #viewerCell = NONE;
  readonly #level: OpenLevel;
  readonly #handle: Handle;

  constructor(level: Level, { grain = "triangles", drawCost = 0 }: Listing = {}) {
    const fineness = put.choice(GRAINS, grain, "a grain");
    this.#level = level.opened;
    const set = wasm.warrenCreateVisibleSet(this.#level.handle.address);
    this.#handle = new Handle("visible set", set, wasm.warrenDestroyVisibleSet, [
      this.#level.handle,
    ]);
    wasm.warrenSetListing(set, fineness, drawCost);
  }

  /** Frees its memory. Disposing its level does too. */
  dispose(): void {
    this.#handle.dispose();
  }

  /** @internal */
  get isOpen(): boolean {
    return this.#handle.isOpen;
  }

  /** The cell that the answer is for, or NONE. */
  get viewerCell(): number {
    return this.#viewerCell;
  }

  /**
   * Finds what a camera may see: perspective or orthographic, with an oblique near plane, or mirrored.
   * Back faces and what lies behind closed doors are left out. For a matrix that is no camera's, it
   * finds everything.
   */
  gatherView(viewProjection: Matrix, depth: DepthRange = "minus-one-to-one"): void {
    const range = put.choice(DEPTH_RANGES, depth, "a depth range");
    const visible = put.output();
    wasm.warrenGatherView(
      visible,
      this.#handle.address,
      put.matrix(viewProjection),
      range,
      this.#level.putDoors(),
    );
    this.#take(visible);
  }

  /** Finds all that may be visible from anywhere in a cell. From NONE, that is everything. */
  gatherFromCell(cell: number): void {
    const visible = put.output();
    wasm.warrenGatherFromCellWithParts(visible, this.#handle.address, cell, this.#level.parts);
    this.#take(visible);
  }

  /** Finds what may be seen in any direction from any point of a box, as a server needs. */
  gatherAround(eyes: Box): void {
    const visible = put.output();
    wasm.warrenGatherAround(visible, this.#handle.address, put.box(eyes), this.#level.putDoors());
    this.#take(visible);
  }

  /** Finds what may cast a light's shadows, when it is drawn from both sides. The sky casts none. */
  gatherCasters(light: ShadowLight): void {
    const visible = put.output();
    wasm.warrenGatherCasters(
      visible,
      this.#handle.address,
      putLight(light),
      this.#level.putDoors(),
    );
    this.#take(visible);
  }

  /** Whether an object within `box` may be visible, or may cast a shadow. */
  mayInclude(box: Box): boolean {
    return !!wasm.warrenMayInclude(this.#handle.address, put.box(box));
  }

  /** Whether anything within a volume may be visible. `volume` is an index into Level.volumes. */
  mayIncludeVolume(volume: number): boolean {
    return !!wasm.warrenMayIncludeVolume(this.#handle.address, volume);
  }

  /** Whether the light whose casters are in another set may reach anything that is in this one. */
  mayBeLitBy(casters: VisibleSet): boolean {
    return !!wasm.warrenMayBeLitBy(this.#handle.address, casters.#handle.address);
  }

  /** Copies a WarrenVisible. */
  #take(visible: Address): void {
    this.#viewerCell = read(visible).int();
    fillFromSpan(this.cells, visible + 4, readIndex);
    fillFromSpan(this.objects, visible + 12, readIndex);
    fillFromSpan(this.primitives, visible + 20, readPrimitive);
    fillFromSpan(this.ranges, visible + 28, readRange);
    fillFromSpan(this.parts, visible + 36, readIndex);
  }
}
