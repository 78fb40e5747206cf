import { activity } from "./activity.js";
import { authoring } from "./authoring.js";
import { dashboard } from "./dashboard.js";
import { hosts } from "./hosts.js";
import { learning } from "./learning.js";
import { library } from "./library.js";
import { lifecycle } from "./lifecycle.js";
import type { Feature, Operation, ResultOf } from "./operation.js";
import { records } from "./records.js";
import { review } from "./review.js";
import { routing } from "./routing.js";
import { runs } from "./runs.js";
import { settings } from "./settings.js";
import { synonyms } from "./synonyms.js";
import { teaching } from "./teaching.js";
import { team } from "./team.js";
import { teamExchange } from "./team-exchange.js";
import { tokens } from "./tokens.js";
import { verification } from "./verification.js";

/** These have neither a command nor a method. */
const httpOnly = { ...dashboard, ...teamExchange };

const byName = {
  ...routing,
  ...library,
  ...teaching,
  ...authoring,
  ...synonyms,
  ...runs,
  ...activity,
  ...records,
  ...learning,
  ...verification,
  ...review,
  ...lifecycle,
  ...hosts,
  ...tokens,
  ...team,
  ...settings,
  ...httpOnly,
};

export type Operations = typeof byName;

/** What each gives at a door. OpenAPI describes these. */
export type Results = { [Name in keyof Operations]: ResultOf<Operations[Name]> };

export type NamedOperation = Operation & { readonly name: string };

export const operations: readonly NamedOperation[] = Object.entries<Operation>(byName satisfies Feature).map(
  ([name, operation]) =>
    name in httpOnly ? { ...operation, name, command: false, method: false } : { ...operation, name },
);

/** What a server offers. */
export function servedOperations(): NamedOperation[] {
  return operations
    .filter(({ role }) => role !== "local")
    .map(({ input = {}, libraryOnly = [], ...operation }) => ({
      ...operation,
      input: Object.fromEntries(Object.entries(input).filter(([field]) => !libraryOnly.includes(field))),
    }));
}
