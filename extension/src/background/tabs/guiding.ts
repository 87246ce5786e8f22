export function serveGuiding(): void {}
