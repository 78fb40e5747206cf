/** The characters from which a host cuts its own listing of skills, when it does not know the model's window. */
export const LISTING_LIMITS = { claude: 8_000, codex: 8_000 } as const;
