import { authoringOperations } from "./authoring/operations.js";
import { dashboardOperations } from "./dashboard/operations.js";
import { judgingOperations } from "./evolution/judging.js";
import { reviewOperations } from "./evolution/review.js";
import { hostOperations } from "./hosts/operations.js";
import { modelOperations } from "./models/operations.js";
import type { Operation } from "./operation.js";
import { reflectionOperations } from "./reflection/operations.js";
import { routingOperations } from "./routing/operations.js";
import { runOperations } from "./runs/operations.js";
import { settingsOperations } from "./settings/operations.js";
import { synonymOperations } from "./synonyms/operations.js";
import { teamOperations } from "./team/operations.js";
import { tokenOperations } from "./tokens/operations.js";
import { transcriptOperations } from "./transcripts/operations.js";

/** Every operation. The HTTP API and its OpenAPI document are made from this list. */
export const operations: readonly Operation[] = [
  ...routingOperations,
  ...authoringOperations,
  ...modelOperations,
  ...synonymOperations,
  ...runOperations,
  ...reflectionOperations,
  ...judgingOperations,
  ...reviewOperations,
  ...settingsOperations,
  ...tokenOperations,
  ...teamOperations,
  ...dashboardOperations,
  ...hostOperations,
  ...transcriptOperations,
];
