type GatingField = "stage" | "access_mode" | "external_write_requested" | "requires_user_approval";

/** Whether a call needs an operator's approval. It takes unchecked calls too, so validation uses this same rule. */
export function isGated(call: Partial<Record<GatingField, unknown>>): boolean {
  return (
    call.external_write_requested === true ||
    call.requires_user_approval === true ||
    call.stage === "account_setup" ||
    call.stage === "external_write_request" ||
    call.access_mode === "external_write_gated" ||
    call.access_mode === "private_metadata_gate"
  );
}
