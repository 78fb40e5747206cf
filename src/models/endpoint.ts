import { RepertoireError } from "../base/errors.js";

/** The base URL that a setting gives, without a closing slash. */
export function baseUrl(setting: string, typed: string): string {
  const url = typed.trim();
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url.replace(/\/+$/, "");
  throw new RepertoireError("invalid", `${setting} must be a URL that starts with http:// or https://.`);
}
