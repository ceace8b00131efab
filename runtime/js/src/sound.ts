import { Vector } from "./geometry.js";
import type { Vec3 } from "./geometry.js";
import type { Level } from "./level.js";
import { List } from "./list.js";
import { Handle } from "./wasm/handle.js";
import { fillFromSpan, readIndex } from "./wasm/lists.js";
import { heap, wasm } from "./wasm/module.js";
import type { OpenLevel } from "./wasm/open-level.js";
import * as put from "./wasm/put.js";
import { read } from "./wasm/reader.js";

export class SoundPath {
  /** The length of the way in metres, with the cost of its closed doors. */
  distance = 0;
  /** What the sound seems to come from: its last bend, or else the source. */
  readonly from = new Vector();
  /** What the sound sets out towards: its first bend, or else the listener. */
  readonly towards = new Vector();
  /** Those on the way, open or closed, from the listener on. They are indices into Level.doors. */
  readonly doors = new List<number>();
}

const surveys = new WeakMap<Handle, Handle>();

/** The survey of a level, which is made once and is disposed with it. */
function surveyOf(level: Handle): Handle {
  let survey = surveys.get(level);
  if (!survey) {
    const address = wasm.warrenCreateSoundSurvey(level.address);
    survey = new Handle("sound survey", address, wasm.warrenDestroySoundSurvey, [level]);
    surveys.set(level, survey);
  }
  return survey;
}

/**
 * Finds the way that sounds take to one pair of ears. They go round opaque walls, and pass through
 * glass, clip and detail. It hears nothing in a level that lacks some of its contents.
 */
export class SoundListener {
  readonly #level: OpenLevel;
  readonly #handle: Handle;

  /** A level's first listener surveys it, which belongs with loading. Later ones share that. */
  constructor(level: Level) {
    this.#level = level.opened;
    const { handle } = this.#level;
    handle.check();
    const listener = wasm.warrenCreateSoundListenerFrom(surveyOf(handle).address);
    this.#handle = new Handle("sound listener", listener, wasm.warrenDestroySoundListener, [
      handle,
    ]);
  }

  /** Frees its memory. Disposing its level does too. */
  dispose(): void {
    this.#handle.dispose();
  }

  /**
   * Searches outward as far as `range` metres of way, once for all later sources. Each door that is
   * now closed adds `doorCost` metres, and so by default stops sound.
   */
  listen(position: Vec3, range: number, doorCost = Infinity): void {
    wasm.warrenListen(
      this.#handle.address,
      put.vec3(position),
      range,
      this.#level.putDoors(),
      doorCost,
    );
  }

  /** The shortest way from a source, if one is within range. It is written into `into`, if given. */
  hear(source: Vec3, into = new SoundPath()): SoundPath | null {
    const path = put.output();
    if (!wasm.warrenHear(this.#handle.address, put.vec3(source), path)) return null;
    const reader = read(path);
    into.distance = heap.floats[reader.next()];
    reader.vec3(into.from);
    fillFromSpan(into.doors, path + 16, readIndex);
    read(path + 24).vec3(into.towards);
    return into;
  }
}
