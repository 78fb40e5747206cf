import type { InputOf, Operation, ResultOf } from "../../../src/operations/operation.js";
import type { Operations } from "../../../src/operations/registry.js";
import type { Token } from "../../../src/team/tokens.js";

/** Only types come from the server's code, so a change there fails the type check here. */
type Served = Operations & { whoami: Operation<Record<never, never>, Pick<Token, "name" | "role">> };

export type Name = keyof Served;
export type Input<Called extends Name> = InputOf<Served[Called]>;
export type Result<Called extends Name> = ResultOf<Served[Called]>;
