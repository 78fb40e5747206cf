import { failures, history } from "./history.js";
import { archive, archived, cleanup, restore } from "./lifecycle.js";
import { record } from "./record.js";

export { archive, archived, cleanup, failures, history, record, restore };

export const reflectionOperations = [record, failures, history, cleanup, archive, archived, restore];
