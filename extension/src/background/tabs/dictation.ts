export function serveDictation(): void {}
