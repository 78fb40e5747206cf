import type { Workspace } from "../../workspace/workspace.js";
import { type Attachment, Attachments } from "./attachments.js";
import type { ConversationEvent } from "./events.js";
import { Loader, type Wish } from "./loader.js";
import { RunKeeper } from "./run-keeper.js";
import { Shelf } from "./shelf.js";
import { ToolList } from "./tool-list.js";
import { type Surroundings, WorkingSet } from "./working-set.js";

/** All that a conversation holds. */
export interface Parts extends Omit<Surroundings, "tools"> {
  readonly set: WorkingSet;
  readonly keeper: RunKeeper;
  readonly loader: Loader;
  readonly tools: ToolList;
  /** The skills that the model has asked for. They are looked up once its calls have their results. */
  readonly wishes: Wish[];
  readonly marks: Marks;
}

/** How far the history had come at the last model call. */
export interface Marks {
  /** The anchors of the latest request, and of the last place of all. */
  request?: string;
  end?: string;
  /** A rough count of the requests, calls and results so far. */
  tokens: number;
}

interface PartOptions {
  readonly alwaysOpen?: readonly string[];
  readonly onEvent?: (event: ConversationEvent) => void;
}

export function assembleParts(
  workspace: Workspace,
  session: string,
  options: PartOptions,
  sent?: readonly Attachment[],
): Parts {
  const tools = new ToolList(workspace.settings, options.alwaysOpen);
  const around: Surroundings = {
    workspace,
    session,
    shelf: new Shelf(workspace, session),
    attachments: new Attachments(sent),
    tools: () => tools.names,
    emit: (event) => options.onEvent?.(event),
  };
  const set = new WorkingSet(around);
  const keeper = new RunKeeper(around);
  return { ...around, set, keeper, loader: new Loader(around, set, keeper), tools, wishes: [], marks: { tokens: 0 } };
}
