import { hostsWith, namesWith } from "./registry.js";

export const hookHosts = namesWith("hooks");

export const hookProtocols = Object.fromEntries(hostsWith("hooks").map(({ name, hooks }) => [name, hooks]));
