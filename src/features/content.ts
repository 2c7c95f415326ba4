export function registerContent(): void {}
