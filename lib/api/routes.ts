// Every route under /api/v1. The OpenAPI document is made from this table, and a test holds it to the route files.
import * as z from "zod";
import { builtInRecallSchema } from "../preferences/built-in.ts";
import { recallRequestSchema } from "../preferences/recall-request.ts";
import * as evidence from "./evidence.ts";
import * as request from "./requests.ts";
import * as response from "./responses.ts";

export type Route = {
  /** The method and path, with each parameter in braces. */
  route: `${"GET" | "POST" | "PUT"} /${string}`;
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodType | "bytes";
  answer: z.ZodType | "bytes";
  /** It answers without a token. */
  open?: true;
};

const recallQuery = recallRequestSchema.extend({
  context: z.array(z.string()).optional().describe("Facts about the draft, each as key=value."),
});

/** By operation id. */
export const ROUTES = {
  getStatus: {
    route: "GET /status",
    summary: "Whether this agent should run, its calls by state, and the latest verdicts.",
    answer: response.statusResponse,
  },
  submitPlan: {
    route: "POST /plans",
    summary: "Submit a plan with its exact calls. The same submission again gives the stored plan.",
    body: request.submitRequest,
    answer: response.submitResponse,
  },
  getPlan: { route: "GET /plans/{id}", summary: "A plan with its calls.", answer: response.planResponse },
  listCalls: {
    route: "GET /calls",
    summary: "This agent's calls, newest first.",
    query: request.listQuery,
    answer: response.listResponse,
  },
  getCall: {
    route: "GET /calls/{id}",
    summary: "A call as it stands or, with wait, as soon as it is decided.",
    query: request.waitQuery,
    answer: response.callResponse,
  },
  requestApproval: {
    route: "POST /calls/{id}/request",
    summary: "Put an exact call forward as the next revision. Any earlier approval is void.",
    body: request.approvalRequest,
    answer: response.callResponse,
  },
  claimCall: {
    route: "POST /calls/{id}/claim",
    summary: "Spend the approval, just before sending. It succeeds once, and only for the approved call.",
    body: request.claimRequest,
    answer: response.claimResponse,
  },
  recordReceipt: {
    route: "POST /calls/{id}/receipt",
    summary: "Record what became of a claim. Repeating it changes nothing.",
    body: request.receiptRequest,
    answer: response.callResponse,
  },
  withdrawCall: {
    route: "POST /calls/{id}/withdraw",
    summary: "Take an open call back for good.",
    answer: response.callResponse,
  },
  recordObservation: {
    route: "POST /calls/{id}/observations",
    summary: "Record what came of a call, for its kill check.",
    body: request.observationRequest,
    answer: response.callResponse,
  },
  uploadAttachment: {
    route: "PUT /attachments/{sha256}",
    summary: "Store a file's bytes under their SHA-256, before an exact call names them.",
    body: "bytes",
    answer: response.uploadResponse,
  },
  downloadAttachment: {
    route: "GET /attachments/{sha256}",
    summary: "The bytes of a file that this agent uploaded.",
    answer: "bytes",
  },
  recallPreferences: {
    route: "GET /preferences",
    summary: "What operators have said they prefer, best match first.",
    query: recallQuery,
    answer: builtInRecallSchema,
  },
  addEvidence: {
    route: "POST /evidence",
    summary: "Store evidence cards, optionally on one of this agent's calls. The same card again changes nothing.",
    body: evidence.addEvidenceRequest,
    answer: evidence.addEvidenceResponse,
  },
  listEvidence: {
    route: "GET /evidence",
    summary: "The cards on this agent's calls, and those that were added on no call, newest first.",
    query: evidence.evidenceQuery,
    answer: evidence.evidenceListResponse,
  },
  getBrief: {
    route: "GET /evidence/brief",
    summary: "Those cards arranged: mature signals by claim, weak ones to watch, and stop conditions.",
    answer: evidence.briefResponse,
  },
  claimToolCall: {
    route: "POST /tool-calls/claim",
    summary: "For a hook: claim the approval whose tool_call is the one about to run.",
    body: request.toolClaimRequest,
    answer: response.claimResponse,
  },
  recordToolReceipt: {
    route: "POST /tool-calls/receipt",
    summary: "For a hook: record the receipt of a tool call that it claimed.",
    body: request.toolReceiptRequest,
    answer: response.callResponse,
  },
  getAgent: {
    route: "GET /agent",
    summary: "For a hook or status line: the status, without counting as the agent's own asking.",
    answer: response.agentResponse,
  },
  ping: { route: "GET /ping", summary: "Check a token.", answer: response.okResponse },
  getHealth: {
    route: "GET /health",
    summary: "For a monitor: whether the server can read its store. It answers 503 when it cannot.",
    answer: response.okResponse,
    open: true,
  },
  getOpenApi: {
    route: "GET /openapi.json",
    summary: "This document.",
    answer: z.looseObject({ openapi: z.string() }),
    open: true,
  },
} satisfies Record<string, Route>;
