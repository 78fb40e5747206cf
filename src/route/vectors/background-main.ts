import { constants, setPriority } from "node:os";
import { openCatalog } from "../../library/open-catalog.js";
import { resolveEnvironment } from "../../settings/environment.js";
import { ExperienceReader } from "../feedback/experience.js";
import { type BackgroundJob, Claim, JOB_VARIABLE } from "./background.js";
import { Meaning } from "./meaning.js";

const { claimFile, token, ...options } = JSON.parse(process.env[JOB_VARIABLE]!) as BackgroundJob;
const claim = new Claim(claimFile, token);
if (claim.renew()) {
  setPriority(constants.priority.PRIORITY_LOW);
  const environment = resolveEnvironment({ ...options, oneShot: true });
  const meaning = new Meaning(environment);
  const experience = await new ExperienceReader(environment).current();
  await meaning.completeUnder(claim, await openCatalog(environment).current(), experience);
  await meaning.close();
}
