export interface ServerTables {
  tokens: {
    id: string;
    /** SHA-256 of the token, which is itself never stored. */
    hash: string;
    name: string;
    role: "agent" | "reviewer" | "admin";
    created_at: number;
    created_by: string;
    expires_at: number | null;
    revoked_at: number | null;
    /** Set on the token that a server prints when it starts: no other process accepts it. */
    server: string | null;
  };
  routing_tests: {
    /** A hash of the query. */
    id: string;
    query: string;
    /** JSON list of skill names. */
    expected: string;
    at: number;
    actor: string;
  };
}
