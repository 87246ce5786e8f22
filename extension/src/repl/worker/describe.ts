/** Values as the model reads them: JSON, unless they are text or JSON would lose them. */

export function describe(value: unknown): string {
  try {
    if (value instanceof Error) return describeError(value);
    if (typeof value === "function") return `[Function ${value.name}]`;
    return typeof value === "object" ? JSON.stringify(value, withoutLoss()) : String(value);
  } catch (error) {
    return `[A value that cannot be shown: ${error instanceof Error ? error.message : "it throws"}]`;
  }
}

function withoutLoss() {
  const ancestors: unknown[] = [];
  return function (this: unknown, _key: string, value: unknown): unknown {
    if (typeof value === "bigint" || value instanceof Error || value instanceof RegExp) return String(value);
    if (value instanceof Promise) return "[A promise: await it]";
    if (typeof value !== "object" || value === null) return value;
    ancestors.length = ancestors.indexOf(this) + 1;
    if (ancestors.includes(value)) return "[Circular]";
    const shown = value instanceof Map || value instanceof Set ? [...value] : value;
    ancestors.push(value);
    if (shown !== value) ancestors.push(shown);
    return shown;
  };
}

const hints: [RegExp, string][] = [
  [
    /^Failed to fetch|^Failed to execute '(send|importScripts)'/,
    "Scripts have no network: use browser.fetch.",
  ],
  [/^(require|process|Buffer) is not defined/, "This is not Node: fs and browser are globals."],
  [/^(document|window|chrome) is not defined/, "Scripts run outside the page: use browser.page."],
];

export function describeError(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `Thrown: ${describe(thrown)}`;
  const hint = hints.find(([pattern]) => pattern.test(thrown.message));
  return `${thrown.name}: ${thrown.message}${hint ? `. ${hint[1]}` : ""}`;
}
