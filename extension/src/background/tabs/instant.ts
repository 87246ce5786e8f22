export function serveInstant(): void {}
