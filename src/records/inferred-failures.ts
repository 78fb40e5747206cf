import { catalogue } from "../base/messages/catalogue.js";
import type { Text } from "../base/messages/message.js";
import type { Task } from "./task.js";

/** Why a turn counts as failed. A task holds the English, as models read it too. */
export const inferredFailures = catalogue("turn", {
  broken: { en: "The user said that it does not work.", zh: "用户说它不能用。" },
  outage: { en: "The user answered an outage.", zh: "用户回应的是一次服务故障。" },
  corrected: { en: "The user corrected the agent.", zh: "用户纠正了智能体。" },
  hostFailed: { en: "The host failed.", zh: "编程智能体出错了。" },
  denied: { en: "The user denied permission for a tool call.", zh: "用户拒绝了一次工具调用。" },
});

/** A stored failure for a person: in every language if the words are ours. */
export function failureText(failure: string): Text {
  return Object.values(inferredFailures).find(({ wording }) => wording.en === failure)?.() ?? failure;
}

export type ShownTask = Omit<Task, "failure"> & { readonly failure?: Text };

export const shownTask = (task: Task): ShownTask => ({ ...task, failure: task.failure && failureText(task.failure) });
