import { RepertoireError } from "../../base/errors.js";

export interface PermissionRequest {
  /** `read` is only for hidden files, which may hold keys. `tool` is a call to an MCP server. */
  readonly kind: "read" | "write" | "script" | "tool";
  /** What would happen, such as "write report.md (1,204 characters)". */
  readonly action: string;
  /** For a script: whether the system's sandbox will confine it. */
  readonly sandboxed?: boolean;
}

export type Approve = (request: PermissionRequest) => boolean | Promise<boolean>;

export async function requirePermission(approve: Approve, request: PermissionRequest): Promise<void> {
  if ((await approve(request)) !== true) {
    throw new RepertoireError("failed", `Permission denied: the user did not allow you to ${request.action}.`);
  }
}
