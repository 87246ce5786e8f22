export const guiding = {};
