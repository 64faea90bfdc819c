import type { Sink } from "@outfall/connector-api";
import type { Check } from "../check.ts";
import { optionChecks } from "../option-checks.ts";
import { CHANGING } from "./change-checks.ts";
import { COMMITTING, REPLAYING, WRITER_ONLY } from "./commit-checks.ts";
import type { SinkFixture } from "./fixture.ts";
import type { AnySink } from "./probe.ts";
import { Trial } from "./trial.ts";
import { WRITING } from "./write-checks.ts";

/** The checks for the sink's options, commit model and write contract. */
export function sinkChecks<O, C, S, A>(given: Sink<O, C, S, A>, fixture: SinkFixture): Check[] {
  const sink = given as AnySink;
  const hasCommitter = Boolean(sink.createCommitter ?? sink.createAggregatedCommitter);
  const scenarios = { ...WRITING, ...(hasCommitter ? COMMITTING : WRITER_ONLY), ...REPLAYING, ...CHANGING };
  return [
    ...optionChecks(sink.options, async () => (await fixture.createTarget()).options),
    ...Object.entries(scenarios).map(([name, steps]) => ({ name, run: () => Trial.conduct(sink, fixture, steps) })),
  ];
}
