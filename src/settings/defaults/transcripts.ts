export const transcripts = {};
