// What the probe's packet and the monitor's have in common.
import type { CallIntent } from "../../planner/schema.ts";
import { shortName, type ThreadRef } from "./address.ts";
import type { Read } from "./reader.ts";

export const NOTHING_KEPT = {
  external_writes_performed: false,
  raw_body_captured: false,
  comment_bodies_captured: false,
  timeline_captured: false,
  restricted_material_recorded: false,
  autopublish_allowed: false,
} as const;

/** The fields of a call that reads a thread's metadata, and so needs no approval. */
export const readOnlyCall = (ref: ThreadRef) =>
  ({
    schema_version: "connector_call_intent_v0",
    target_ref: shortName(ref),
    target_url: ref.url,
    access_mode: "public_metadata_only",
    external_reads_allowed: true,
    external_writes_allowed: false,
    external_write_requested: false,
    requires_user_approval: false,
    approval_gate_id: null,
    value_axis: "demand",
  }) as const satisfies Partial<CallIntent>;

/** What happened on the network. `read` is null when nothing was fetched. */
export function readReport(read: Read<unknown> | null) {
  const failure = read && !read.ok ? read.failure : null;
  return {
    external_reads_performed: (read?.requests ?? 0) > 0,
    request_count: read?.requests ?? 0,
    rate_limit: read?.rate_limit ?? null,
    read_error: failure?.message ?? null,
    read_failure: failure,
  };
}
