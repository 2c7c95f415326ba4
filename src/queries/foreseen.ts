export function seeing<Result>(_written: null, read: () => Result): Result {
  return read();
}
