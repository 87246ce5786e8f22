export function serveNarration(): void {}
