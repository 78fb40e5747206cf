import { newId } from "../hash.js";
import { type Store, type Tables, upsert } from "./store.js";

/** `skills`: the shared library. `history`: tasks were erased or restored. `teaching`: marks and examples. */
type Subject = Tables["marks"]["subject"];

/** A text that changes whenever its subject does, so that other processes can notice with one small query. */
export async function readStamp(store: Store, subject: Subject): Promise<string> {
  const row = await store.selectFrom("marks").select("mark").where("subject", "=", subject).executeTakeFirst();
  return row?.mark ?? "none";
}

export function renewStamp(store: Store, subject: Subject): Promise<void> {
  return upsert(store, "marks", "subject", [{ subject, mark: newId() }]);
}
