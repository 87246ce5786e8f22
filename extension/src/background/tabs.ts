export function serveTabs(): void {}
