import { backup, restoreFromBackup } from "./backups.js";
import { exchangeOperations } from "./exchange.js";
import { memberOperations } from "./members.js";

export * from "./backups.js";
export * from "./members.js";

export const teamOperations = [...exchangeOperations, ...memberOperations, backup, restoreFromBackup];
