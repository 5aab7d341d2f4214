import { id, optional, readFields } from "./fields.ts";
import { type BuildOptions, type CallDraft, planRecord, SETTINGS } from "./records.ts";
import type { Plan } from "./schema.ts";
import { PLAN_LIMITS, SAMPLE_PLAN_ID } from "./vocabulary.ts";

const REPOSITORY = "https://github.com/octo-org/widgets";
const PROFILE = "https://x.com/acme_example";

const CALLS: CallDraft[] = [
  {
    call_id: "github_issue_intake",
    connector_id: "github_public_channel",
    connector_kind: "github_channel",
    channel: "GitHub issue",
    stage: "monitor",
    target_ref: "the pinned issue where teams describe their use case",
    target_url: `${REPOSITORY}/issues/12`,
    external_read: true,
    value_axis: "demand",
    money_metric: "teams that describe a problem they would pay to have solved",
    success_metric: "a team outside the project posts its use case",
    kill_condition: "two weeks pass with no comment from outside the project",
  },
  {
    call_id: "github_discussion_intake",
    connector_id: "github_public_channel",
    connector_kind: "github_channel",
    channel: "GitHub discussion",
    stage: "monitor",
    target_ref: "the show-and-tell discussion",
    target_url: `${REPOSITORY}/discussions/7`,
    external_read: true,
    value_axis: "demand",
    money_metric: "introductions to teams that already run agents at work",
    success_metric: "someone explains their set-up in enough detail to follow up",
    kill_condition: "a month brings praise but no real set-up",
  },
  {
    call_id: "x_public_signal_scan",
    connector_id: "social_browser_x",
    connector_kind: "x_public_channel",
    channel: "X search",
    stage: "observe",
    target_ref: "recent posts about supervising agents",
    target_url: PROFILE,
    external_read: true,
    value_axis: "demand",
    money_metric: "accounts that are looking for a tool like ours",
    success_metric: "a shortlist of five posts worth answering, each with its link",
    kill_condition: "three searches in a row turn up only advertising",
  },
  {
    call_id: "x_identity_maintenance",
    connector_id: "social_browser_x",
    connector_kind: "browser_social_channel",
    channel: "X profile",
    stage: "account_setup",
    target_ref: "the product account's name, bio and picture",
    target_url: PROFILE,
    gate_id: "gate_x_account_identity_setup",
    value_axis: "revenue",
    money_metric: "visits from the profile to the pricing page",
    success_metric: "the profile says what the product does and links to it",
    kill_condition: "X asks for a card, a captcha or anyone's personal details",
  },
  {
    call_id: "x_launch_post_gate",
    connector_id: "social_browser_x",
    connector_kind: "browser_social_channel",
    channel: "X post",
    stage: "external_write_request",
    target_ref: "the release announcement",
    target_url: PROFILE,
    external_write_requested: true,
    gate_id: "gate_x_exact_publish",
    value_axis: "revenue",
    money_metric: "trials that start from the post's link",
    success_metric: "three trials in the first week",
    kill_condition: "the post is flagged, or a week passes with no trial",
  },
  {
    call_id: "botmail_identity_signup_probe",
    connector_id: "botmail_identity",
    connector_kind: "botmail_identity",
    channel: "forum signup by email",
    stage: "account_setup",
    target_ref: "a forum account under the agent's own address",
    gate_id: "gate_agent_owned_account_setup",
    value_axis: "revenue",
    money_metric: "sales enquiries that reach the agent's own mailbox",
    success_metric: "the forum confirms the account",
    kill_condition: "the forum bans automated accounts, or wants a fee or a captcha",
  },
  {
    call_id: "community_reply_draft",
    connector_id: "community_channel",
    connector_kind: "community_channel",
    channel: "forum reply",
    stage: "external_write_request",
    target_ref: "a question about keeping agents under control",
    external_write_requested: true,
    gate_id: "gate_external_public_reply",
    value_axis: "revenue",
    money_metric: "demos booked by readers of the thread",
    success_metric: "the person who asked wants to see it working",
    kill_condition: "a moderator objects, or the question has been settled",
  },
  {
    call_id: "lead_response_monitor",
    connector_id: "lead_monitor",
    connector_kind: "lead_monitor",
    channel: "replies on every channel",
    stage: "value_attribution",
    target_ref: "answers to the other calls in this plan",
    external_read: true,
    value_axis: "revenue",
    money_metric: "revenue traced back to the call that started it",
    success_metric: "every answer is matched to its call within a day",
    kill_condition: "most answers cannot be traced to any call",
  },
];

/** Four gated calls and four safe ones, for a made-up product. `scenario` replaces the plan's id. */
export function buildSamplePlan(options: BuildOptions & { scenario?: string | undefined }): Plan {
  const scenario = optional(id(PLAN_LIMITS.id), SAMPLE_PLAN_ID);
  const settings = readFields({ ...SETTINGS, scenario }, options, "the plan's settings");
  return planRecord(
    settings.scenario,
    "Sample: find the first paying teams for a made-up product, with every post and signup reviewed first.",
    CALLS.map((call) => ({ ...call, audience: "engineering teams that run AI agents" })),
    settings,
  );
}
