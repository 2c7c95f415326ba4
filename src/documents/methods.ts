/** What functions that take a document first look like as its methods. */
export type Methods<Functions> = {
  [Name in keyof Functions]: Functions[Name] extends (document: never, ...rest: infer Rest) => infer Result
    ? (...rest: Rest) => Result
    : never;
};

/** Makes methods of functions that take a document first. */
export function addMethods(prototype: object, functions: Record<string, (...all: never[]) => unknown>): void {
  for (const [name, run] of Object.entries(functions)) {
    const value = function (this: object, ...rest: unknown[]): unknown {
      return Reflect.apply(run, undefined, [this, ...rest]);
    };
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}
