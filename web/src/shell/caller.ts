import { createContext, useContext } from "react";
import type { Result } from "../api/operations.js";

export const CallerContext = createContext<Result<"whoami"> | undefined>(undefined);

/** For greying out buttons. The server decides for itself. */
export function useMayReview(): boolean {
  return (useContext(CallerContext)?.role ?? "agent") !== "agent";
}
