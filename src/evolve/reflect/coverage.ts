type Terms = ReadonlySet<number>;

/** The share of `wanted` that `found` has, from 0 to 1. */
export function coverage(wanted: Terms, found: Terms): number {
  let shared = 0;
  for (const term of wanted) if (found.has(term)) shared++;
  return shared / Math.max(1, wanted.size);
}
