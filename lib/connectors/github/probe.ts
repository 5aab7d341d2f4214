import type { CallIntent } from "../../planner/schema.ts";
import { cardFromMetadata } from "../evidence/from-github.ts";
import { kindName, type ThreadRef } from "./address.ts";
import { NOTHING_KEPT, readOnlyCall, readReport } from "./packet-parts.ts";
import type { ProbeRead } from "./reader.ts";

const probeCall = (ref: ThreadRef): CallIntent => ({
  ...readOnlyCall(ref),
  call_id: `github_${ref.ref_type}_${ref.number}_metadata_probe`,
  connector_id: "github_public_channel",
  connector_kind: "github_channel",
  channel: `GitHub ${kindName(ref.ref_type)}`,
  stage: "observe",
  money_metric: "a public thread that could lead to a trial or a paid pilot",
  success_metric: "its metadata settles whether to watch it, draft a reply or drop it",
  kill_condition: "the thread is closed, idle or about a problem that we do not solve",
  promotion_target: "value_connector_plan_v0",
});

/** `read` is null when only the address was checked. */
export function probePacket(ref: ThreadRef, read: ProbeRead | null, now: Date) {
  const report = readReport(read);
  const metadata = read?.ok ? read.metadata : null;
  const errors = report.read_error ? [report.read_error] : [];
  const ok = errors.length === 0;
  return {
    ok,
    schema_version: "github_public_channel_probe_packet_v0",
    mode: "github-public-channel-probe",
    connector_id: "github_public_channel",
    ref,
    connector_call: probeCall(ref),
    metadata,
    evidence_card: metadata && cardFromMetadata(ref, metadata, now),
    ...report,
    ...NOTHING_KEPT,
    validation: { ok, errors, ref_type: ref.ref_type, metadata_collected: metadata !== null },
  } as const;
}

export type ProbePacket = ReturnType<typeof probePacket>;
