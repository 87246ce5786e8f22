/** Numbers, times and words as people read them. */

const formats = new Map<string, Intl.DateTimeFormat>();

/** Making a format takes far longer than using it, which shows in a long list. */
function formatted(date: Date, options: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify([options, new Date().getTimezoneOffset()]); // the machine may travel
  const format = formats.get(key) ?? new Intl.DateTimeFormat([], options);
  formats.set(key, format);
  return format.format(date);
}

/** A moment, in Unix milliseconds, as briefly as its distance allows: "14:05", "Yesterday", "3 Mar". */
export function when(ms: number): string {
  const date = new Date(ms);
  const now = new Date();
  const midnight = (day: Date) => new Date(day).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnight(now) - midnight(date)) / 86_400_000);
  if (daysAgo === 0) return formatted(date, { timeStyle: "short" });
  if (daysAgo === 1) return "Yesterday";
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return formatted(date, { day: "numeric", month: "short", year });
}

/** A moment in full: "3 Mar 2027, 14:05". */
export function dateAndTime(ms: number): string {
  return formatted(new Date(ms), { dateStyle: "medium", timeStyle: "short" });
}

export function dollars(amount: number): string {
  if (amount > 0 && amount < 0.0001) return "<$0.0001";
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 60
    ? `${Math.max(ms / 1000, 0.1).toFixed(1)} s`
    : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return count(bytes, "byte");
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}

/** "1 turn", "2 turns". */
export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n.toLocaleString()} ${n === 1 ? noun : plural}`;
}

/** Joins what is there with dots. */
export function dotted(...parts: (string | false | 0 | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function capitalized(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
