import type { Catalog } from "../library/catalog.js";
import type { Environment } from "../settings/environment.js";
import type { Router } from "./routing.js";

export declare function openRouter(environment: Environment, catalog: Catalog): Router;
