import type { Difference } from "../register/difference.js";

/** A change as the checks see it. */
export interface Candidate extends Difference {
  readonly key: string;
  /** A person wrote it, and not reflection. */
  readonly byPerson: boolean;
  /** The text of the tasks that it was made for. */
  readonly tasks: readonly string[];
}

export interface Objection {
  readonly reason: string;
  /** The tasks at fault. With them, a rewrite is worth trying. */
  readonly tasks?: readonly string[];
}
