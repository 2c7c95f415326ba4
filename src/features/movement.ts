export function registerMovement(): void {}
