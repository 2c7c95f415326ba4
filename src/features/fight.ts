export function registerFight(): void {}
