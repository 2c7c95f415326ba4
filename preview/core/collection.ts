/** Foundry's Map, which iterates over its values and has an array's methods. */
export class Collection<V> {
  protected readonly byKey: Map<string, V>;

  constructor(entries: Iterable<readonly [string, V]> = []) {
    this.byKey = new Map(entries);
  }

  get size(): number {
    return this.byKey.size;
  }
  get contents(): V[] {
    return [...this.byKey.values()];
  }
  [Symbol.iterator](): MapIterator<V> {
    return this.byKey.values();
  }
  values(): MapIterator<V> {
    return this.byKey.values();
  }
  keys(): MapIterator<string> {
    return this.byKey.keys();
  }
  entries(): MapIterator<[string, V]> {
    return this.byKey.entries();
  }
  get(key: string | null | undefined, options?: { strict?: boolean }): V | undefined {
    const value = this.byKey.get(key as string);
    if (value === undefined && options?.strict)
      throw new Error(`The key ${key} does not exist in the collection`);
    return value;
  }
  getName(name: string): V | undefined {
    return this.find((value) => (value as { name?: string }).name === name);
  }
  has(key: string): boolean {
    return this.byKey.has(key);
  }
  set(key: string, value: V): this {
    this.byKey.set(key, value);
    return this;
  }
  delete(key: string): boolean {
    return this.byKey.delete(key);
  }
  find(test: (value: V) => unknown): V | undefined {
    return this.contents.find(test);
  }
  filter(test: (value: V) => unknown): V[] {
    return this.contents.filter(test);
  }
  some(test: (value: V) => unknown): boolean {
    return this.contents.some(test);
  }
  map<R>(transform: (value: V, index: number) => R): R[] {
    return this.contents.map(transform);
  }
  reduce<R>(step: (total: R, value: V) => R, initial: R): R {
    return this.contents.reduce(step, initial);
  }
  forEach(visit: (value: V) => void): void {
    for (const value of this) visit(value);
  }
  toJSON(): V[] {
    return this.contents;
  }
}
