import { SYSTEM } from "../approvals/actor.ts";
import { planRecord } from "../planner/records.ts";
import { HOUR, later } from "../text/duration.ts";
import { addAgent } from "../use-cases/access/agents.ts";
import { firstOperator } from "../use-cases/access/operators.ts";
import { readCall } from "../use-cases/calls/read-call.ts";
import type { Desk } from "../use-cases/context.ts";
import { blockTarget } from "../use-cases/desk/do-not-contact.ts";
import { addEvidence } from "../use-cases/evidence/add-evidence.ts";
import { submitPlan } from "../use-cases/plans/submit-plan.ts";
import { addPreference } from "../use-cases/preferences/change-preferences.ts";
import type { Story } from "./calls.ts";
import { HISTORY } from "./history.ts";
import { CARDS, PREFERENCES } from "./knowledge.ts";
import type { Cast } from "./stage.ts";
import { TODAY } from "./today.ts";

type Moment = { hoursAgo: number; play: () => Promise<unknown> };

function momentsOf({ id, objective, hoursAgo, calls }: Story, cast: Cast): Moment[] {
  const drafts = calls.map(({ draft }, index) => ({
    ...draft,
    call_id: `call_${index + 1}`,
    gate_id: `gate_${index + 1}`,
  }));
  let ids: string[] = [];
  const submit = async () => {
    const plan = planRecord(id, objective, drafts, { brand: "Acme", generated_at: cast.agent.now() });
    ids = (await submitPlan(cast.agent, { plan })).plan.calls.map((call) => call.id);
  };

  const beats = calls.flatMap((call, index) => {
    let elapsed = 0;
    return call.beats.map(({ after, play }) => {
      elapsed += after;
      const current = async () => (await readCall(cast.agent, ids[index] ?? "")).call;
      return { hoursAgo: hoursAgo - elapsed, play: async () => play(cast, await current()) };
    });
  });
  return [{ hoursAgo, play: submit }, ...beats];
}

/** Fills an empty store with some weeks of made-up work, in the order in which it would have happened. */
export async function seedDemo(real: Desk): Promise<void> {
  const stories = [...HISTORY, ...TODAY];
  const present = real.now();
  let hoursAgo = Math.max(...stories.map((story) => story.hoursAgo));
  const desk = { ...real, now: () => later(present, -hoursAgo * HOUR) };

  const actor = await desk.store.write((transaction) => firstOperator(transaction, desk, "Demo operator"));
  const operator = { ...desk, actor };
  for (const name of new Set(stories.map(({ agent }) => agent))) await addAgent(operator, { name });

  const castFor = (name: string): Cast => ({
    operator,
    agent: { ...desk, actor: { kind: "agent", name } },
    system: { ...desk, actor: SYSTEM },
  });
  const moments: Moment[] = [
    ...stories.flatMap((story) => momentsOf(story, castFor(story.agent))),
    {
      hoursAgo: 470,
      play: () => blockTarget(operator, { target: "info@west.example", note: "They asked us to stop." }),
    },
    ...PREFERENCES.map((preference) => ({ hoursAgo: 480, play: () => addPreference(operator, preference) })),
    ...CARDS.map((card) => ({
      hoursAgo: 120,
      play: () => addEvidence(castFor("scout").agent, { cards: [{ ...card, observed_at: desk.now() }] }),
    })),
  ];
  for (const moment of moments.sort((one, other) => other.hoursAgo - one.hoursAgo)) {
    hoursAgo = moment.hoursAgo;
    await moment.play();
  }
}
