/** Past each of these a change is refused. */
export const LIMITS = {
  itemsPerActor: 10_000,
  containerDepth: 16,
  quantity: 1_000_000_000,
} as const;
