export type LoadoutsSchema = Record<never, never>;

export function loadoutsSchema(): LoadoutsSchema {
  return {};
}
