import { namesWith } from "../registry.js";

export type { HostName } from "../registry.js";

export const hostNames = namesWith("setup");
