import { userLanguage } from "../../../base/messages/language.js";
import { type Text, withAdvice } from "../../../base/messages/message.js";
import { type Environment, resolveEnvironment } from "../../../base/settings/environment.js";
import { takeProposalNotice } from "../../../records/announcements.js";

/** A line that the host shows to the user, in their language. */
export const forUser = ({ settings, variables }: Environment, text: Text): string =>
  withAdvice(text, userLanguage(settings.language, variables));

/** What the user is told when a session starts: of new proposals, and of a model that cannot run. */
export async function noticesAtStart(environment: Environment): Promise<string[]> {
  const { home, cwd, variables } = environment;
  const [{ modelStatus }, { messages }] = await Promise.all([
    import("../../../models/embedding-model.js"),
    import("../../../models/embedding-messages.js"),
  ]);
  // The settings are read again, as a hook that answers by itself has switched the embedder off.
  const { lacksRuntime, downloadMegabytes } = modelStatus(resolveEnvironment({ home, cwd, variables }));
  const notices = [takeProposalNotice(home), lacksRuntime && messages.noRuntime({ megabytes: downloadMegabytes })];
  return notices.flatMap((notice) => (notice ? forUser(environment, notice) : []));
}
