import { expect, it } from "vitest";
import { looksEnvironmental } from "./outages.js";

it.each([
  "Report generation timed out",
  "The report is wrong because the database was down",
  "Something went wrong during the outage",
  "401 Unauthorized wrong password",
  "Error code: 429",
  "GitHub is down",
  "The warehouse is offline for maintenance",
  "接口超时，报告没写完",
  "伺服器連線失敗，服務暫時不可用",
])("takes %j for an outage", (failure) => expect(looksEnvironmental(failure)).toBe(true));

it.each([
  "The report gives the wrong cause of the outage",
  "The outage summary is too long",
  "The email does not mention that the server was down",
  "The chart is wrong: the summary says the API was overloaded",
  "Revenue is down, and the chart hides it",
  "报告把宕机原因写错了",
  "复盘里漏了接口超时",
])("does not take %j for one", (failure) => expect(looksEnvironmental(failure)).toBe(false));
