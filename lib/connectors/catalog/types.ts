export const SOURCE_IDS = [
  "github_public_channel",
  "github_public_reply_monitor",
  "content_ops_public_handle",
  "social_browser_x",
  "agent_reach_ops_source_map",
  "finance_market_snapshot",
] as const;

export const ACTION_IDS = ["botmail_identity", "community_channel"] as const;

export type SourceId = (typeof SOURCE_IDS)[number];
export type ConnectorId = SourceId | (typeof ACTION_IDS)[number];

/** A shell command. The reader replaces each `<placeholder>`, and keeps the quotes around it. */
export type CatalogCommand = { label: string; command: string };

export type Tool = { tool: "gh" | "ego-browser" | "agent-reach"; needed_for: string; install_hint: string };

export type InstallStatus =
  | "ready"
  | "needs_agent_reach"
  | "needs_ego_browser"
  | "migrated_to_extension"
  | "host_connector_required"
  | "host_or_browser_connector_required";

export type Connector = {
  connector_id: ConnectorId;
  name: string;
  purpose: string;
  boundary: string;
  safe_uses: string[];
  stop_conditions: string[];
  /** What the operator approves before any write. Null when there is nothing to write. */
  write_gate: string | null;
  commands: CatalogCommand[];
  /** What agents read through it. Null for a connector that only acts. */
  source: { status: string; route_type: string; evidence_schema: string; maturity_hint: string } | null;
  install: {
    /** Its status, unless the tool named by `ready_with` is on PATH. */
    status: InstallStatus;
    ready_with?: Tool["tool"];
    steps: string[];
    tools: Tool[];
    /** Whether the user's own tool can write outside. Gatebook never does. */
    can_write: boolean;
  };
  binding: {
    outcome_capability_id: string | null;
    provider_binding_state: "native" | "mapped" | "migrated" | "migrated_to_extension";
    provider_module: string | null;
  };
};
