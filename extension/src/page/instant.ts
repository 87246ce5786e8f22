export const instant = {};
