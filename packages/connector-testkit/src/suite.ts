import type { Sink, Source } from "@outfall/connector-api";
import { describe, test } from "vitest";
import type { Check } from "./check.ts";
import { sinkChecks } from "./sink/checks.ts";
import type { SinkFixture } from "./sink/fixture.ts";
import { type SourceFixture, sourceChecks } from "./source/checks.ts";

/** Adds the sink's conformance suite to the test file. `variant` names the suite when a sink has several. */
export function testSink<O, C, S, A>(sink: Sink<O, C, S, A>, fixture: SinkFixture, variant = ""): void {
  register(`the ${sink.name} sink ${variant}`, sinkChecks(sink, fixture));
}

export function testSource<O, D, P>(source: Source<O, D, P>, fixture: SourceFixture, variant = ""): void {
  register(`the ${source.name} source ${variant}`, sourceChecks(source, fixture));
}

function register(title: string, checks: readonly Check[]): void {
  describe(title.trimEnd(), () => {
    for (const { name, run } of checks) {
      test(name, async ({ skip }) => {
        const outcome = await run();
        if (outcome) skip(outcome.skipped);
      });
    }
  });
}
