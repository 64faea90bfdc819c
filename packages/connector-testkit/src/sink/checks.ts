import type { Sink } from "@outfall/connector-api";
import type { Check } from "../check.ts";
import { optionChecks } from "../option-checks.ts";
import { CHANGING } from "./change-checks.ts";
import { COMMITTING, REPLAYING, WRITER_ONLY } from "./commit-checks.ts";
import type { SinkFixture } from "./fixture.ts";
import type { AnySink } from "./probe.ts";
import type { Scenarios } from "./scenario.ts";
import { Trial } from "./trial.ts";
import { WRITING } from "./write-checks.ts";

/** The checks for the sink's options, commit model and write contract. */
export function sinkChecks<O, C, S, A>(given: Sink<O, C, S, A>, fixture: SinkFixture): Check[] {
  const sink = given as AnySink;
  const hasCommitter = Boolean(sink.createCommitter ?? sink.createAggregatedCommitter);
  const byOptions = { ...onlyIf(true, COMMITTING), ...onlyIf(false, WRITER_ONLY) };
  const committing = !hasCommitter ? WRITER_ONLY : sink.usesCommitter ? byOptions : COMMITTING;
  const scenarios = { ...WRITING, ...committing, ...REPLAYING, ...CHANGING };
  return [
    ...optionChecks(sink.options, async () => (await fixture.createTarget()).options),
    ...Object.entries(scenarios).map(([name, steps]) => ({ name, run: () => Trial.conduct(sink, fixture, steps) })),
  ];
}

/** For a sink whose options decide whether it has a committer. The options are known only when a check runs. */
function onlyIf(usesCommitter: boolean, scenarios: Scenarios): Scenarios {
  const skipped = `with these options, the sink uses ${usesCommitter ? "no" : "a"} committer`;
  return Object.fromEntries(
    Object.entries(scenarios).map(([name, steps]): [string, Scenarios[string]] => [
      name,
      async (trial) => (trial.usesCommitter === usesCommitter ? steps(trial) : { skipped }),
    ]),
  );
}
