export function serveDocuments(): void {}
