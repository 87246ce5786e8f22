/** The codes that go with a key's name, as on a US keyboard. */

const named: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
};

const punctuation: [keys: string, code: string, keyCode: number][] = [
  [" ", "Space", 32],
  [";:", "Semicolon", 186],
  ["=+", "Equal", 187],
  [",<", "Comma", 188],
  ["-_", "Minus", 189],
  [".>", "Period", 190],
  ["/?", "Slash", 191],
  ["`~", "Backquote", 192],
  ["[{", "BracketLeft", 219],
  ["\\|", "Backslash", 220],
  ["]}", "BracketRight", 221],
  ["'\"", "Quote", 222],
];

export function codesOf(key: string): { code: string; keyCode: number } {
  const keyCode = named[key] ?? (/^F\d+$/.test(key) ? 111 + Number(key.slice(1)) : 0);
  if (keyCode) return { code: key, keyCode };
  if (/^[a-z]$/i.test(key))
    return { code: `Key${key.toUpperCase()}`, keyCode: key.toUpperCase().charCodeAt(0) };
  const digit = Math.max("0123456789".indexOf(key), ")!@#$%^&*(".indexOf(key));
  if (digit >= 0) return { code: `Digit${digit}`, keyCode: 48 + digit };
  const [, code = "", other = 0] = punctuation.find(([keys]) => keys.includes(key)) ?? [];
  return { code, keyCode: other };
}

/** Returns the character that a key writes, or "" if it writes none. */
export function textOf(key: string, modifiers: string[]): string {
  if (modifiers.some((modifier) => modifier !== "Shift")) return "";
  return key === "Enter" ? "\r" : [...key].length === 1 ? key : "";
}
