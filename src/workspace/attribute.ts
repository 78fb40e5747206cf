import { textOf } from "../base/errors.js";
import type { Store } from "../base/store/store.js";
import { HOUR_MS } from "../base/time.js";
import type { SkillProfile } from "../library/catalog.js";
import { librariesOf } from "../library/other-projects.js";
import { drawVersion, readSplits } from "../library/serving.js";
import { storeVersion } from "../library/versions.js";
import { HOST_SOURCES } from "../records/sessions.js";
import type { SkillUse, Task } from "../records/task.js";
import { messages } from "./routing-messages.js";
import type { Workspace } from "./workspace.js";

/** An older task may have run on a text that has been edited since, so its version stays unknown. */
const RECENT_MS = HOUR_MS;
/** A larger batch would take minutes to embed. */
const MOST_EMBEDDED = 200;
/** An import comes in many small batches, where a hook gives a turn or two. */
const MOST_TURNS_EMBEDDED = 16;

/**
 * Names each task's skills by their keys and versions; a task that names none gets what routing would choose.
 * `hasKeys`: no name in them stands for a project's skill.
 */
export async function attribute(
  workspace: Workspace,
  store: Store,
  tasks: readonly Task[],
  hasKeys: boolean,
): Promise<Task[]> {
  const libraryIn = librariesOf(workspace);
  const versionOf = currentVersions(workspace, store);
  const splits = readSplits(workspace.home);
  const routed = new Map<string, SkillUse[]>();
  const most = tasks.some(({ source }) => HOST_SOURCES.includes(source)) ? MOST_TURNS_EMBEDDED : MOST_EMBEDDED;
  const channel = tasks.filter(({ skills }) => skills.length === 0).length > most ? "keywords" : undefined;
  const attributed: Task[] = [];
  for (const task of tasks) {
    // Whichever process stores a task, its skills are those of the project that it was done in.
    const snapshot = await libraryIn(task.project);
    // A skill that was offered and never opened must not take the blame for the task.
    const isUnnamed = task.skills.length === 0 && !task.choices;
    if (isUnnamed && !routed.has(task.task)) {
      const { skills } = await workspace.router.route(task.task, { k: 1, channel, rerank: false });
      routed.set(
        task.task,
        skills.map(({ key }) => ({ skill: key, inferred: true })),
      );
    }
    const uses = new Map<string, SkillUse>();
    for (const use of isUnnamed ? routed.get(task.task)!.filter(({ skill }) => snapshot.withKey(skill)) : task.skills) {
      const profile = hasKeys ? snapshot.withKey(use.skill) : snapshot.find(use.skill);
      const skill = profile?.key ?? use.skill;
      const knowable = !use.inferred && Date.now() - task.at < RECENT_MS;
      let version = use.version ?? (knowable && profile ? await versionOf(profile) : undefined);
      // On probation the folder does not tell which version served; only the session's draw does.
      const split = use.version ? undefined : splits.find((one) => one.skill === skill && one.parent === version);
      // A host that loads a skill by itself takes no part in the draw.
      if (split)
        version = task.session && !HOST_SOURCES.includes(task.source) ? drawVersion(split, task.session) : undefined;
      uses.set(skill, { ...use, skill, version });
    }
    attributed.push({ ...task, skills: [...uses.values()] });
  }
  return attributed;
}

function currentVersions(workspace: Workspace, store: Store): (profile: SkillProfile) => Promise<string | undefined> {
  const known = new Map<string, string | undefined>();
  return async ({ key, name, path }) => {
    if (known.has(path)) return known.get(path);
    known.set(path, undefined);
    try {
      known.set(path, await storeVersion(store, key, path, workspace.settings));
    } catch (error) {
      workspace.notice(messages.versionNotRecorded({ skill: name, cause: textOf(error) }));
    }
    return known.get(path);
  };
}
