import { projectPlan } from "../../lib/planner/projection.ts";
import { acceptPlan } from "../../lib/planner/validate.ts";
import { compare, type Row, withWarmUp } from "./measure.ts";
import { benchPlan } from "./plans.ts";
import { withSite } from "./site.ts";

function validating(): Promise<Row> {
  const text = JSON.stringify(benchPlan(1000), null, 2);
  let parsed: unknown;
  return compare({
    measure: "Validating and projecting 1,000 calls, against `JSON.parse`",
    target: 5,
    rounds: 80,
    // Each round validates what that round parsed, so nothing is known from the round before.
    baseline: () => {
      parsed = JSON.parse(text);
    },
    subject: () => projectPlan(acceptPlan(parsed).plan),
  });
}

const importing = (): Promise<Row> =>
  withSite((site) => {
    const rounds = 9;
    const importerOf = (calls: number) => {
      const plans = Array.from({ length: withWarmUp(rounds) }, () => benchPlan(calls));
      return (round: number) => site.api("/plans", { plan: plans[round] });
    };
    return compare({
      measure: "Importing 2,000 calls against 200",
      target: 11,
      rounds,
      subject: importerOf(2000),
      baseline: importerOf(200),
    });
  });

export const planner = async (): Promise<Row[]> => [await validating(), await importing()];
