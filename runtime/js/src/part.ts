import { readObjectProperties, times } from "./contents.js";
import type { Properties } from "./contents.js";
import type { Box, Matrix, Vec3 } from "./geometry.js";
import type { DrawRange } from "./visible-set.js";
import { wasm } from "./wasm/module.js";
import type { OpenLevel } from "./wasm/open-level.js";
import * as put from "./wasm/put.js";
import { read } from "./wasm/reader.js";

/** Where `isOn` lies in a WarrenPartState, in bytes. */
const IS_ON = 88;

/** An object that the game may move or switch off, such as a lift or the leaf of a door. */
export class Part {
  /** Its place among the level's parts. The doors come first, so a door's is also its own index. */
  readonly index: number;
  readonly name: string;
  /** What it was made of, as an index into Level.objects. */
  readonly object: number;
  /** The box round it where it was built. */
  readonly bounds: Box;
  /** The point that it turns about, such as a door's hinge. */
  readonly pivot: Vec3;
  /** Its triangles in the level's DrawMesh. */
  readonly ranges: readonly Readonly<DrawRange>[];
  readonly isDoor: boolean;
  /** It is an opaque door, which hides what is behind it while it is shut. */
  readonly hides: boolean;
  readonly properties: Properties;
  /** @internal */
  readonly opened: OpenLevel;

  /** @internal */
  constructor(opened: OpenLevel, index: number) {
    this.opened = opened;
    this.index = index;
    const part = put.output();
    wasm.warrenPart(part, opened.handle.address, index);
    const reader = read(part);
    this.name = reader.text();
    this.object = reader.int();
    this.bounds = reader.box();
    this.pivot = reader.vec3();
    const [firstRange, rangeCount] = times(2, () => reader.int());
    this.isDoor = reader.flag(0);
    this.hides = reader.flag(1);
    reader.seek(firstRange);
    this.ranges = times(rangeCount, () => ({
      first: reader.int(),
      count: reader.int(),
      material: reader.int(),
    }));
    this.properties = readObjectProperties(opened.handle.address, this.object);
  }

  /** At first doors are off, and so open, and the other parts are on. */
  get isOn(): boolean {
    const state = put.output();
    wasm.warrenPartState(state, this.opened.useParts(), this.index);
    return read(state + IS_ON).bool();
  }

  /**
   * Switches it on, and puts it where `placement` takes it from the place where it was built. With
   * none it is put back there, which shuts a door. It throws for a matrix that has no inverse.
   */
  place(placement?: Matrix): void {
    const parts = this.opened.useParts();
    if (!wasm.warrenPlacePart(parts, this.index, placement ? put.matrix(placement) : 0))
      throw new RangeError("a part's placement must be finite, and have an inverse");
  }

  /** No query meets or lists a part that is off. A door that is off is open. */
  switchOff(): void {
    wasm.warrenSwitchPartOff(this.opened.useParts(), this.index);
  }
}
