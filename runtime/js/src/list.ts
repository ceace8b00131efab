/**
 * The items of an answer. It keeps their storage for the next answer that is written into it, as an
 * array does not when it shrinks. That answer overwrites the items.
 */
export class List<Item> implements Iterable<Item> {
  readonly #items: Item[] = [];
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Throws unless `index` is from 0 to under `length`. */
  get(index: number): Item {
    if (index >>> 0 !== index || index >= this.#length) this.#refuse(index);
    return this.#items[index];
  }

  /** An iterator is garbage, which a loop over get() avoids. */
  *[Symbol.iterator](): IterableIterator<Item> {
    for (let i = 0; i < this.#length; i++) yield this.#items[i];
  }

  /** @internal Returns the storage, for the caller to fill. */
  resize(length: number): Item[] {
    this.#length = length;
    return this.#items;
  }

  #refuse(index: number): never {
    throw new RangeError(`a list of ${this.#length} has no item ${index}`);
  }
}
