export function installMap(): void {}
export async function startMap(): Promise<void> {}
export function mountMap(_element: HTMLElement): void {}
