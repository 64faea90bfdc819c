import assert from "node:assert/strict";
import type { Awaitable, z } from "@outfall/connector-api";
import { describeOptions, type OptionSchema, parseOptions } from "@outfall/connector-api/options";
import type { Check } from "./check.ts";

type Written = Readonly<Record<string, unknown>>;

const SECRET = "s3cret-of-the-test";

/** One check for each rule of the options, made by breaking that rule in a valid block. */
export function optionChecks(options: z.ZodType, valid: () => Awaitable<Written>): Check[] {
  const { properties = {}, required = [], bundled = [], exclusive = [] } = describeOptions(options);
  const refuses = (name: string, blamed: readonly string[], change: (written: Written) => Written): Check => ({
    name,
    async run() {
      const written = await valid();
      assert.deepEqual(parseOptions(options, written).errors, [], "the fixture's options must be valid");
      const { errors } = parseOptions(options, { ...written, ...change(written) });
      const namesIt = errors.some(({ path, message }) =>
        blamed.some((key) => path[0] === key || message.includes(key)),
      );
      assert(namesIt, `no error names ${blamed.join(" or ")}`);
    },
  });
  const unset = (keys: readonly string[]): Written => Object.fromEntries(keys.map((key) => [key, undefined]));
  const sample = (key: string, written: Written): unknown => written[key] ?? properties[key]?.enum?.[0] ?? "x";

  return [
    {
      name: "describes each option, and refuses a value of the wrong type without quoting a secret",
      async run() {
        const written = await valid();
        for (const [key, option] of Object.entries(properties)) {
          assert(option.description, `the option "${key}" has no description`);
          const wrong = wrongValueFor(option);
          if (wrong === undefined) continue;
          const { errors } = parseOptions(options, { ...written, [key]: wrong });
          assert(errors.length > 0, `the option "${key}" takes ${JSON.stringify(wrong)}`);
          assert(!option.secret || !JSON.stringify(errors).includes(SECRET), `an error quotes the secret "${key}"`);
        }
      },
    },
    {
      name: "marks each option that is named like a secret as one",
      async run() {
        const unmarked = Object.keys(properties).filter(
          (key) => /password|secret/i.test(key) && !properties[key]?.secret,
        );
        assert.deepEqual(unmarked, []);
      },
    },
    ...required.map((key) => refuses(`requires "${key}"`, [key], () => unset([key]))),
    ...bundled.map(([first = "", ...rest]) =>
      refuses(`refuses "${first}" without "${rest.join('", "')}"`, rest, (written) => ({
        [first]: sample(first, written),
        ...unset(rest),
      })),
    ),
    ...exclusive.flatMap((group) => [
      refuses(`requires one of "${group.join('", "')}"`, group, () => unset(group)),
      refuses(`refuses more than one of "${group.join('", "')}"`, group, (written) =>
        Object.fromEntries(group.map((key) => [key, sample(key, written)])),
      ),
    ]),
  ];
}

function wrongValueFor({ type, enum: choices }: OptionSchema): unknown {
  if (type === "string" && !choices) return { [SECRET]: SECRET };
  return choices || ["integer", "number", "boolean", "object"].includes(type ?? "") ? SECRET : undefined;
}
