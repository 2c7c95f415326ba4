// Every difference between Foundry 13 and 14 that the system meets, and nothing else.

export function isGeneration14(): boolean {
  return game.release.generation >= 14;
}
