import { newId } from "../hash.js";
import type { Store, Tables } from "./store.js";

type Subject = Tables["marks"]["subject"];

/** A text that changes whenever its subject does, so that other processes can notice with one small query. */
export async function readMark(store: Store, subject: Subject): Promise<string> {
  const row = await store.selectFrom("marks").select("mark").where("subject", "=", subject).executeTakeFirst();
  return row?.mark ?? "none";
}

export async function renewMark(store: Store, subject: Subject): Promise<void> {
  const mark = newId();
  await store
    .insertInto("marks")
    .values({ subject, mark })
    .onConflict((clash) => clash.column("subject").doUpdateSet({ mark }))
    .execute();
}
