export interface Row {
  name: string;
  /** What was measured, with its unit. */
  result: string;
  /** The goal in words and whether it was met, where there is one. */
  goal?: string;
  met?: boolean;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** The median time of `run` in milliseconds. `prepare` makes a fresh input for each round and is not timed. */
export async function time<Input>(
  rounds: number,
  prepare: (round: number) => Input | Promise<Input>,
  run: (input: Input) => unknown,
) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const input = await prepare(round);
    const start = performance.now();
    await run(input);
    times.push(performance.now() - start);
  }
  return median(times);
}

export function ms(milliseconds: number): string {
  return milliseconds < 0.1
    ? `${Number((milliseconds * 1000).toPrecision(3))} µs`
    : `${Number(milliseconds.toPrecision(3))} ms`;
}

/** A repeatable stream of numbers from 0 up to 1. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}
