import { overview, waiting } from "./overview.js";
import { searchSkills } from "./search-skills.js";
import { checkOneSkill, skillDetail } from "./skill-detail.js";
import { addRoutingTest, tryRequest } from "./try-request.js";

export const dashboardOperations = [
  searchSkills,
  skillDetail,
  checkOneSkill,
  overview,
  waiting,
  tryRequest,
  addRoutingTest,
];
