export const blocksOf = (content) =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

export const textOf = (content) =>
  blocksOf(content)
    .filter(({ type }) => type === "text")
    .map(({ text }) => text)
    .join("\n");

export function faultInToolNames(names) {
  const odd = names.find((name) => !/^[\w-]{1,64}$/.test(name ?? ""));
  if (odd !== undefined) return `Invalid tool name "${odd}": it must match '^[a-zA-Z0-9_-]{1,64}$'.`;
  return new Set(names).size < names.length ? "tools: Tool names must be unique." : undefined;
}
