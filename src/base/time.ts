export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** For a message that people in several time zones may read. */
export const utcTime = (at: number): string => `${new Date(at).toISOString().slice(0, 19).replace("T", " ")} UTC`;
