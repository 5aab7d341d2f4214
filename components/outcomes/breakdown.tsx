import { Amount } from "@/components/follow-through/amount.tsx";
import { Plain } from "@/components/ui/plain.tsx";
import { counted } from "@/lib/text/plural.ts";
import type { Range } from "@/lib/use-cases/outcomes/range.ts";
import type { Counts, Dimension, Group, Outcomes } from "@/lib/use-cases/outcomes/read-outcomes.ts";
import { Bar, Chart, Count, ToCalls } from "./chart.tsx";
import { colourOf } from "./count-table.tsx";
import { CHARTS, DIMENSION_WORDS, groupName, MEASURE_WORDS } from "./words.ts";

const ROWS_SHOWN = 12;
const UNITS_SHOWN = 4;

/** The calls that have a kill check, or had one. */
export const checked = (counts: Counts): number => CHARTS.verdicts.reduce((sum, show) => sum + counts[show], 0);

type RowProps = { dimension: Dimension; group: Group; range: Range; longest: number };

function Row({ dimension, group: { name, counts, amounts }, range, longest }: RowProps) {
  const within = { [dimension]: name };
  const parts = CHARTS.verdicts.map((key) => ({ key, value: counts[key], colour: colourOf(key) }));
  return (
    <tr className="border-t *:py-1.5">
      <th scope="row" className="pr-3 text-left font-medium">
        <Plain text={groupName(dimension, name)} className="line-clamp-2" />
      </th>
      <td className="max-md:hidden">
        <Bar parts={parts} whole={longest} />
      </td>
      {[...CHARTS.verdicts, "all" as const].map((show) => (
        <td key={show} className="text-right">
          <Count of={counts[show]} range={range} slice={{ show, ...within }} />
        </td>
      ))}
      <td className="pl-6">
        <div className="flex flex-wrap items-baseline gap-x-3">
          {amounts.slice(0, UNITS_SHOWN).map(({ unit, total }) => (
            <ToCalls key={unit} range={range} slice={{ show: "all", unit, ...within }}>
              <Amount total={total} unit={unit} />
            </ToCalls>
          ))}
          {amounts.length > UNITS_SHOWN && (
            <span className="text-muted">{amounts.length - UNITS_SHOWN} more in the CSV</span>
          )}
          {amounts.length === 0 && <span className="text-muted">None</span>}
        </div>
      </td>
    </tr>
  );
}

export function Breakdown({ dimension, outcomes: { by, range } }: { dimension: Dimension; outcomes: Outcomes }) {
  const heading = DIMENSION_WORDS[dimension];
  const groups = by[dimension].slice(0, ROWS_SHOWN);
  const rest = by[dimension].length - groups.length;
  const longest = Math.max(...groups.map(({ counts }) => checked(counts)));
  return (
    <Chart
      name={dimension}
      title={`By ${heading.toLowerCase()}`}
      range={range}
      lead={rest > 0 && `Those with the most calls that worked. The CSV has ${counted(rest, "more", "more")}.`}
    >
      <div className="overflow-x-auto">
        <table className="w-full min-w-2xl table-fixed tabular-nums">
          <thead>
            <tr className="text-muted text-xs *:pb-1 *:align-bottom *:font-medium">
              <th className="w-32 text-left lg:w-56">{heading}</th>
              <td className="max-md:hidden" />
              {CHARTS.verdicts.map((show) => (
                <th key={show} className="w-18 text-right lg:w-26">
                  <span
                    aria-hidden
                    className={`mr-1.5 inline-block size-2 rounded-xs max-md:hidden ${colourOf(show)}`}
                  />
                  {MEASURE_WORDS[show].label}
                </th>
              ))}
              <th className="w-18 text-right">{MEASURE_WORDS.all.label}</th>
              <th className="pl-6 text-left md:w-1/5">Amounts</th>
            </tr>
          </thead>
          <tbody>
            {groups.map((group) => (
              <Row key={group.name} {...{ dimension, group, range, longest }} />
            ))}
          </tbody>
        </table>
      </div>
    </Chart>
  );
}
