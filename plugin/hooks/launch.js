export const hookCommand = (root) => ["node", `${root}/start.cjs`, "claude", "hook"];
