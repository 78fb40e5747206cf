/** Neither database takes a NUL in text, and the SQLite driver aborts the process on a boolean. */
export function storable(value: unknown): unknown {
  if (typeof value === "string") return value.includes("\0") ? value.replaceAll("\0", "\uFFFD") : value;
  return typeof value === "boolean" ? Number(value) : (value ?? null);
}
