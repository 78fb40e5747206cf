import { failed } from "../../base/errors.js";
import { forModel } from "../../base/messages/catalogue.js";
import { english, type Message } from "../../base/messages/message.js";

export interface PermissionRequest {
  /** `read` is only for hidden files, which may hold keys. `tool` is a call to an MCP server. */
  readonly kind: "read" | "write" | "script" | "tool";
  /** What would happen, such as "write report.md (1,204 characters)". */
  readonly action: string;
  /** The same, with its code, its fields and each language. */
  readonly message: Message;
  /** For a script: whether the system's sandbox will confine it. */
  readonly sandboxed?: boolean;
}

export type Approve = (request: PermissionRequest) => boolean | Promise<boolean>;

export async function requirePermission(
  approve: Approve,
  kind: PermissionRequest["kind"],
  message: Message,
): Promise<void> {
  const action = english(message);
  if ((await approve({ kind, action, message })) !== true) {
    throw failed(forModel(`Permission denied: the user did not allow you to ${action}.`));
  }
}
