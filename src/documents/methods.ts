/** Makes each function a method that passes its document as the first argument. */
export function addMethods(
  documentClass: { prototype: object },
  functions: Record<string, (...args: never[]) => unknown>,
): void {
  for (const [name, run] of Object.entries(functions)) {
    Object.defineProperty(documentClass.prototype, name, {
      value(this: never, ...args: never[]): unknown {
        return run(this, ...args);
      },
      writable: true,
      configurable: true,
    });
  }
}
