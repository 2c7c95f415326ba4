export function distanceMoved(
  { token }: Combatant.Implementation,
  uncharged: readonly string[] | null,
): { moved: boolean; cells: number } {
  const steps = token?.movementHistory.filter(
    (step) => uncharged && !uncharged.includes(step.movementId ?? ""),
  );
  const cost = steps?.reduce((sum, step) => sum + step.cost, 0) ?? 0;
  return { moved: cost > 0, cells: cost / (token?.parent?.grid.distance ?? 1) };
}
