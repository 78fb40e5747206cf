import { record } from "./record.js";

export const reflectionOperations = [record];
