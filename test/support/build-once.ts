import { buildCode } from "../../scripts/build-code.js";

/** Tests drive the built command, as a user would. */
export default async () => void (await buildCode());
