import type { JournalEntry } from "../../records/journal.js";
import { prepareRequest } from "../../records/prepare.js";
import { saveRequests } from "../../records/requests.js";
import type { Workspace } from "../../workspace/workspace.js";

/** Stores what a client delivers. Ids are kept under the caller's name, so a second delivery changes no count. */
export async function receiveRecords(workspace: Workspace, { requests, tasks }: JournalEntry): Promise<void> {
  const own = <Item extends { id: string; at: number; source: string }>(item: Item): Item => ({
    ...item,
    id: `${workspace.actor}/${item.id}`,
    at: Math.min(item.at, Date.now()),
    // Saying which skill was right takes a reviewer.
    source: item.source === "label" ? "record" : item.source,
  });
  const { logRequests } = workspace.settings;
  const prepared = requests.map((item) => prepareRequest({ ...own(item), request: logRequests ? item.request : "" }));
  if (prepared.length > 0) await saveRequests(await workspace.store(), prepared);
  if (tasks.length > 0) await workspace.record(tasks.map(own));
}
