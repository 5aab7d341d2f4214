import * as z from "zod";

export const actorSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("agent"), name: z.string() }),
  // The name as it was then. The id outlives a change of name.
  z.object({ kind: z.literal("operator"), id: z.string(), name: z.string() }),
  // The server's own jobs, and the administrative commands.
  z.object({ kind: z.literal("system"), name: z.string() }),
]);

export type Actor = z.infer<typeof actorSchema>;
export type Agent = Extract<Actor, { kind: "agent" }>;
export type Operator = Extract<Actor, { kind: "operator" }>;

export const SYSTEM: Actor = { kind: "system", name: "Gatebook" };
export const TERMINAL: Actor = { kind: "system", name: "The command line" };
export const LOCAL_AGENT = "local";
