import { contentHash } from "../../base/hash.js";
import { brief } from "../../base/text.js";
import { isShellCall } from "../../records/outline.js";
import type { Workspace } from "../../workspace/workspace.js";
import { writtenSkill } from "../generate/new-skill.js";
import { BY_TEXT } from "../verify/routing-screen.js";
import { type Evidence, jsonLines, type Lead, RECORDS_ARE_DATA, sourcesIn } from "./lead.js";
import { isKnownByCommands, plainSkill } from "./plain-skill.js";
import { commonSteps, findRoutines, type Job, requestOf } from "./routines.js";
import { rootForWork } from "./skill-place.js";

const SHOWN = { jobs: 5, calls: 14, skills: 4 };

const QUESTION = `A user had a coding agent do the jobs below, which look alike. Decide whether they deserve a skill: a short, reusable method that the agent loads for such requests.

Propose one only if several of the jobs are the same kind of job, went well (judge by the results and by what the user said next), and hold know-how that a capable agent would otherwise have to find out or be told again: particular commands, an order, a house rule, a pitfall. Propose nothing for chores such as committing, testing or opening a pull request, for ordinary coding or debugging, for one piece of work that merely took several turns, or if a listed skill does the job.

Write in the user's language. The description says what the skill does and when to use it, in the requests' words. Turn values that belong to one occasion into named inputs. Give the exact commands, and only steps that the records show. Add a script only if the same several commands ran every time. Synonyms are everyday wordings of the request, in English and in Chinese.`;

/** New skills, from work that recurred. */
export async function routineLeads(workspace: Workspace, { tasks, isSettled }: Evidence): Promise<Lead[]> {
  const snapshot = await workspace.catalog.current();
  const leads: Lead[] = [];
  for (const jobs of findRoutines(tasks, workspace.settings.newSkillTasks)) {
    const related = jobs.map(({ turns }) => turns[0]!.id);
    const subjects = related.map((id) => `routine ${id}`);
    const shown = jobs.slice(0, SHOWN.jobs);
    const steps = commonSteps(shown);
    const idea = `routine ${contentHash([...jobs.at(-1)!.work].sort().join() + related.at(-1))}`;
    if (isSettled(idea) || 2 * subjects.filter(isSettled).length >= subjects.length) continue;

    const { skills, candidates } = await workspace.router.route(requestOf(jobs[0]!), BY_TEXT);
    const nearest = candidates.slice(0, SHOWN.skills).map(({ name }) => snapshot.get(name));
    const listed = jsonLines(nearest.map(({ name, description }) => ({ name, description: brief(description, 300) })));
    const isPlain = isKnownByCommands(shown, steps) && !skills.some(({ sure }) => sure);
    leads.push({
      subjects,
      related,
      idea,
      root: await rootForWork(workspace, jobs[0]!.turns),
      sources: shown.flatMap(({ turns }) => turns.flatMap(sourcesIn)),
      plain: isPlain ? [plainSkill(shown, steps, jobs.length)] : [],
      question: `${QUESTION}\n\nThe nearest skills that exist:\n${listed || "none"}\n\n${RECORDS_ARE_DATA} They are the latest ${shown.length} of ${jobs.length} jobs.\n${jsonLines(shown.map(recordOf))}`,
      fields: { skill: writtenSkill },
    });
  }
  return leads;
}

function recordOf(job: Job): object {
  const calls = job.turns.flatMap(({ actions }) => actions.filter(isShellCall));
  const half = SHOWN.calls / 2;
  return {
    day: new Date(job.turns[0]!.at).toISOString().slice(0, 10),
    request: requestOf(job),
    commands: calls
      .filter((_, at) => at < half || at >= calls.length - half)
      .map(({ input, result = "", failed }) => ({ run: brief(input!, 260), result: brief(result, 110), failed })),
    filesEdited: job.edits,
    userSaidNext: job.next && brief(job.next, 160),
  };
}
