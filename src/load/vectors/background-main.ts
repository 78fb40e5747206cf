import { constants, setPriority } from "node:os";
import { resolveEnvironment } from "../../base/settings/environment.js";
import { openCatalog } from "../../library/open-catalog.js";
import { ExperienceReader } from "../feedback/experience.js";
import { type BackgroundJob, Claim, JOB_VARIABLE } from "./background.js";
import { VectorIndex } from "./vector-index.js";

const { claimFile, token, ...options } = JSON.parse(process.env[JOB_VARIABLE]!) as BackgroundJob;
const claim = new Claim(claimFile, token);
if (claim.renew()) {
  setPriority(constants.priority.PRIORITY_LOW);
  const environment = resolveEnvironment({ ...options, oneShot: true });
  const vectorIndex = new VectorIndex(environment);
  const experience = await new ExperienceReader(environment).current();
  await vectorIndex.completeUnder(claim, await openCatalog(environment).current(), experience);
  await vectorIndex.close();
}
