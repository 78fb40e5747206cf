import { failures, history } from "./history.js";
import { record } from "./record.js";

export { failures, history, record };

export const reflectionOperations = [record, failures, history];
