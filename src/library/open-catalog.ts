import type { Environment } from "../settings/environment.js";
import type { Catalog } from "./catalog.js";

export declare function openCatalog(environment: Environment): Catalog;
