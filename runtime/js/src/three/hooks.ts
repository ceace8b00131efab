// Joins what three.js calls as it renders. Several cullers may share a node, and go in any order.
import type { Camera, Layers, Object3D, Scene, WebGLRenderer } from "three";

export interface Listener {
  before(renderer: WebGLRenderer, scene: Scene, camera: Camera): void;
  after(renderer: WebGLRenderer): void;
  /** Whether a camera with these layers is to pass the node by. */
  skips?(layers: Layers): boolean;
}

const allHooks = new WeakMap<Object3D, Hooks>();

/** The listeners of one node. They run inside the game's own callbacks, which are kept. */
export class Hooks {
  readonly #node: Object3D;
  readonly #listeners: Listener[] = [];
  #before?: Object3D["onBeforeRender"];
  #after?: Object3D["onAfterRender"];

  static of(node: Object3D): Hooks {
    const hooks = allHooks.get(node) ?? new Hooks(node);
    allHooks.set(node, hooks);
    return hooks;
  }

  private constructor(node: Object3D) {
    this.#node = node;
    const listeners = this.#listeners;
    const test = node.layers.test.bind(node.layers);
    node.layers.test = (layers) => {
      for (let i = 0; i < listeners.length; i++) if (listeners[i].skips?.(layers)) return false;
      return test(layers);
    };
  }

  add(listener: Listener): void {
    this.#listeners.push(listener);
    this.renew();
  }

  remove(listener: Listener): void {
    const index = this.#listeners.indexOf(listener);
    if (index >= 0) this.#listeners.splice(index, 1);
  }

  /** Wraps any callback that the game has set since. */
  renew(): void {
    if (this.#node.onBeforeRender !== this.#before) this.#wrapBefore();
    if (this.#node.onAfterRender !== this.#after) this.#wrapAfter();
  }

  // A game's callback may call the wrapper that it replaced, so only the latest wrapper acts.
  #wrapBefore(): void {
    const node = this.#node;
    const own = node.onBeforeRender.bind(node);
    const wrapper: typeof own = (renderer, scene, camera, geometry, material, group) => {
      own(renderer, scene, camera, geometry, material, group);
      // Nothing may be changed that would not be put back.
      if (wrapper !== this.#before || node.onAfterRender !== this.#after) return;
      for (let i = 0; i < this.#listeners.length; i++)
        this.#listeners[i].before(renderer, scene, camera);
    };
    node.onBeforeRender = this.#before = wrapper;
  }

  #wrapAfter(): void {
    const node = this.#node;
    const own = node.onAfterRender.bind(node);
    const wrapper: typeof own = (renderer, scene, camera, geometry, material, group) => {
      if (wrapper === this.#after)
        for (let i = this.#listeners.length - 1; i >= 0; i--) this.#listeners[i].after(renderer);
      own(renderer, scene, camera, geometry, material, group);
    };
    node.onAfterRender = this.#after = wrapper;
  }
}

const hidden = new WeakMap<Layers, { readonly mask: number; holders: number }>();

/** Takes a node off every layer, until all who asked for that have called what it returns. */
export function hide({ layers }: Object3D): () => void {
  const state = hidden.get(layers) ?? { mask: layers.mask, holders: 0 };
  hidden.set(layers, state);
  state.holders++;
  layers.disableAll();
  return () => {
    if (--state.holders > 0) return;
    layers.mask = state.mask;
    hidden.delete(layers);
  };
}
