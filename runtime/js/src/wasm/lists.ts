// From the C API's buffers and spans to Lists.
import type { List } from "../list.js";
import type { Address } from "./exports.js";
import { allocate, wasm } from "./module.js";
import * as put from "./put.js";
import { read } from "./reader.js";
import type { Reader } from "./reader.js";

/** Reads one item, into `spare` if the list has one from an earlier answer. */
export type ItemReader<Item> = (reader: Reader, spare: Item | undefined) => Item;

export function readIndex(reader: Reader): number {
  return reader.int();
}

function fillList<Item>(
  list: List<Item>,
  first: Address,
  count: number,
  readItem: ItemReader<Item>,
): List<Item> {
  const reader = read(first);
  const items = list.resize(count);
  for (let i = 0; i < count; i++) items[i] = readItem(reader, items.at(i));
  return list;
}

/** `span` is the address of a pointer and a count. */
export function fillFromSpan<Item>(
  list: List<Item>,
  span: Address,
  readItem: ItemReader<Item>,
): void {
  const reader = read(span);
  fillList(list, reader.int(), reader.int(), readItem);
}

/** Room for the largest item that a query lists, a WarrenRayHit. */
const ITEM_SIZE = 56;

/** The buffer that queries write lists into. It grows until an answer fits, so none is cut short. */
class ListBuffer {
  written: Address = 0;
  items: Address = 0;
  capacity = 0;

  /** Call it before each try. */
  open(): this {
    if (this.capacity === 0) this.#grow(64);
    this.written = put.output();
    return this;
  }

  /** Whether the latest try did not fit. There is then room for a longer answer. */
  overflowed(): boolean {
    const truncated = read(this.written).flag(4);
    if (truncated) this.#grow(4 * this.capacity);
    return truncated;
  }

  copyTo<Item>(list: List<Item>, readItem: ItemReader<Item>): List<Item> {
    return fillList(list, this.items, read(this.written).int(), readItem);
  }

  #grow(capacity: number): void {
    const larger = allocate(capacity * ITEM_SIZE);
    wasm.free(this.items);
    this.items = larger;
    this.capacity = capacity;
  }
}

export const buffer = new ListBuffer();
