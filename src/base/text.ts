export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** One line of at most `limit` characters. */
export function brief(text: string, limit: number): string {
  const line = oneLine(text);
  return line.length <= limit ? line : `${line.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The start and the end of a text, in at most `limit` characters. */
export function shortened(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const kept = Math.floor((limit - 3) / 2);
  return `${text.slice(0, kept).replace(/[\ud800-\udbff]$/, "")} … ${text.slice(-kept).replace(/^[\udc00-\udfff]/, "")}`;
}

/** The start of a request or a task, in quotation marks. */
export const quoted = (text: string): string => `"${brief(text, 80)}"`;

/** Such as `1,200`. */
export const figure = (count: number): string => count.toLocaleString("en");

/** Such as `1 skill` or `1,200 skills`. */
export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Such as `a, b, and 3 more`. */
export function someOf(items: readonly string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? `, and ${items.length - most} more` : "");
}

export const percent = (share: number | null): string => (share === null ? "?" : `${Math.round(share * 100)} %`);
