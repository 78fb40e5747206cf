/** What a project holds that git, a host or this program would run later, unasked: hooks, servers and settings. */
export const SET_UP_FILES: readonly string[] = [
  ...[".git", ".repertoire", ".mcp.json", "opencode.json", "opencode.jsonc"],
  ...[".claude", ".codex", ".gemini", ".cursor", ".opencode"],
];
