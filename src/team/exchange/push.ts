export * from "./pull.js";
