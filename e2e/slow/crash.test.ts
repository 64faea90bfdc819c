import { join } from "node:path";
import { expect, test } from "vitest";
import { filesIn, jsonLinesOf, outfall, publishedRows, scratchFolder } from "../outfall.fixture.ts";

const bin = join(import.meta.dirname, "crashing-run.fixture.js");
const NEVER = 0;
/** Recovery takes no more steps than this. */
const RECOVERY_STEPS = 11;

async function run(cwd, model, fatalStep) {
  const { code, stdout, stderr } = await outfall([model, String(fatalStep)], { bin, cwd });
  expect(stderr).toBe("");
  return { isKilled: code === null, lines: stdout.trimEnd().split("\n") };
}

test.each([
  ["writer", []],
  ["committer", ["before moving to visible", "moved to visible"]],
  ["aggregated", ["before moving to ready", "moved to ready", "before moving to visible", "moved to visible"]],
])(
  "a crash at any step of the %s model, and another in its recovery, loses and doubles nothing",
  { timeout: 600_000 },
  async (model, commitSteps) => {
    const steps = (await run(scratchFolder(), model, NEVER)).lines.slice(0, -1);
    expect(new Set(steps)).toEqual(new Set(["before storing", "after storing", "written", "prepared", ...commitSteps]));

    for (const [index, name] of steps.entries()) {
      const cwd = scratchFolder();
      const where = `step ${index + 1}, ${name}`;
      expect((await run(cwd, model, index + 1)).isKilled, where).toBe(true);
      await run(cwd, model, (index % RECOVERY_STEPS) + 1);
      const { lines } = await run(cwd, model, NEVER);

      expect(JSON.parse(lines.at(-1)), where).toMatchObject({ read: 8, written: 6, rejected: 2, unconfirmed: 0 });
      expect(publishedRows(join(cwd, "visible")).sort(), where).toEqual([1, 2, 3, 4, 5, 6]);
      expect(
        jsonLinesOf(join(cwd, "bad.jsonl")).map(({ text }) => text),
        where,
      ).toEqual(["bad 1", "bad 2"]);
      expect([...filesIn(join(cwd, "staged")), ...filesIn(join(cwd, "ready"))], where).toEqual([]);
    }
  },
);
