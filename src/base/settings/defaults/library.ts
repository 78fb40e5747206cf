import { count, texts } from "../setting.js";

export const library = {
  skills: texts([], "Skill folders to use in place of the hosts' folders."),
  maxSkillBytes: count(1_048_576, "The largest SKILL.md that is read.", { min: 1 }),
  maxDepth: count(6, "How many folders deep a skill may lie below a skills folder.", { min: 1 }),
  maxSkills: count(200_000, "The most skills in one library.", { min: 1, max: 1_000_000 }),
  maxFolders: count(50_000, "The most folders without a skill that one scan enters.", { min: 1 }),
  maxSkillFiles: count(2_000, "The most files in a skill whose version is stored.", { min: 1 }),
  maxSkillFolderBytes: count(67_108_864, "The largest skill folder whose version is stored.", { min: 1 }),
};
