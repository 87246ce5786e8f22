export const dictation = {};
