export function serveAudio(): void {}
