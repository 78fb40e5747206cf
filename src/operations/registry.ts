import { authoringOperations } from "./authoring/operations.js";
import { dashboardOperations } from "./dashboard/operations.js";
import { hostOperations } from "./hosts/operations.js";
import { libraryOperations } from "./library/operations.js";
import { lifecycleOperations } from "./lifecycle/operations.js";
import { modelOperations } from "./models/operations.js";
import type { Operation } from "./operation.js";
import { reflectionOperations } from "./reflection/operations.js";
import { reviewOperations } from "./review/operations.js";
import { routingOperations } from "./routing/operations.js";
import { runOperations } from "./runs/operations.js";
import { serverOperations } from "./server/operations.js";
import { settingsOperations } from "./settings/operations.js";
import { synonymOperations } from "./synonyms/operations.js";
import { teamOperations } from "./team/operations.js";
import { transcriptOperations } from "./transcripts/operations.js";
import { verificationOperations } from "./verification/operations.js";

/** Every operation. The HTTP API and its OpenAPI document are made from this list. */
export const operations: readonly Operation[] = [
  ...routingOperations,
  ...libraryOperations,
  ...authoringOperations,
  ...modelOperations,
  ...synonymOperations,
  ...runOperations,
  ...reflectionOperations,
  ...lifecycleOperations,
  ...verificationOperations,
  ...reviewOperations,
  ...settingsOperations,
  ...serverOperations,
  ...teamOperations,
  ...dashboardOperations,
  ...hostOperations,
  ...transcriptOperations,
];
