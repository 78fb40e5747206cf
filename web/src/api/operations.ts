import type { z } from "zod";
import type { overview, waiting } from "../../../src/operations/dashboard/overview.js";
import type { searchSkills } from "../../../src/operations/dashboard/search-skills.js";
import type { checkOneSkill, skillDetail } from "../../../src/operations/dashboard/skill-detail.js";
import type { addRoutingTest, tryRequest } from "../../../src/operations/dashboard/try-request.js";
import type * as lifecycle from "../../../src/operations/lifecycle/operations.js";
import type { Operation } from "../../../src/operations/operation.js";
import type * as reflection from "../../../src/operations/reflection/operations.js";
import type * as review from "../../../src/operations/review/operations.js";
import type * as runs from "../../../src/operations/runs/operations.js";
import type { Token } from "../../../src/operations/server/tokens.js";

/** What the dashboard calls. Only types come from the server's code, so a change there fails the type check here. */
interface Operations {
  whoami: Operation<z.ZodObject, Pick<Token, "name" | "role">>;
  "dashboard/overview": typeof overview;
  "dashboard/waiting": typeof waiting;
  "dashboard/try": typeof tryRequest;
  "routing-tests/add": typeof addRoutingTest;
  "skills/search": typeof searchSkills;
  "skills/detail": typeof skillDetail;
  "skills/check": typeof checkOneSkill;
  "runs/list": typeof runs.list;
  "runs/show": typeof runs.show;
  proposals: typeof review.proposals;
  "proposals/show": typeof review.showProposal;
  "proposals/approve": typeof review.approve;
  "proposals/reject": typeof review.reject;
  rollback: typeof review.rollback;
  failures: typeof reflection.failures;
  cleanup: typeof lifecycle.cleanup;
  archive: typeof lifecycle.archive;
  "archive/list": typeof lifecycle.archived;
  restore: typeof lifecycle.restore;
}

export type Name = keyof Operations;
export type Input<Called extends Name> = z.input<Operations[Called]["input"]>;
export type Result<Called extends Name> = Awaited<ReturnType<Operations[Called]["run"]>>;
