import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../../base/settings/settings.js";
import type { Membership } from "../../library/team/membership.js";
import { folderNameFor } from "../../library/team/mirror.js";
import type { JournalEntry } from "../../records/journal.js";
import type { RoutedRequest, Task } from "../../records/task.js";

type IsShared = (skill: string) => boolean;

/** What of these records may leave the machine. */
export function outgoingRecords(entry: JournalEntry, which: Settings["teamRecords"], mirror: Membership): JournalEntry {
  if (which === "all") return entry;
  const isShared: IsShared = (key) => which !== "none" && existsSync(join(mirror.skills, folderNameFor(key)));
  return {
    requests: entry.requests
      .filter(({ loaded }) => loaded.some(isShared))
      .map((request) => sharedPartOfRequest(request, isShared)),
    tasks: entry.tasks
      .filter(({ skills }) => skills.some(({ skill, inferred }) => !inferred && isShared(skill)))
      .map((task) => sharedPartOfTask(task, isShared)),
  };
}

/** The names of the machine's own skills are private too. */
function sharedPartOfRequest(request: RoutedRequest, isShared: IsShared): RoutedRequest {
  return {
    ...request,
    loaded: request.loaded.filter(isShared),
    offered: request.offered?.filter(isShared),
    candidates: request.candidates.filter(isShared),
    reasons: request.reasons?.filter(({ skill }) => isShared(skill)),
  };
}

/** A call's input goes with its output, as a write or an edit quotes a file as much as a read does. */
function sharedPartOfTask({ project, revision, ...task }: Task, isShared: IsShared): Task {
  return {
    ...task,
    skills: task.skills.filter(({ skill }) => isShared(skill)),
    choices: task.choices && Object.fromEntries(Object.entries(task.choices).filter(([skill]) => isShared(skill))),
    actions: task.actions.map(({ name, failed }) => ({ name, failed })),
  };
}
