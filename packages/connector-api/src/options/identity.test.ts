import { expect, test } from "vitest";
import { z } from "zod";
import { adjustable, defineOptions, secret } from "./define.ts";
import { identifyingOptions } from "./identity.ts";

test("a block is identified without its secrets, adjustable options, defaults and spelling", () => {
  const options = defineOptions({
    "row.num": z.int(),
    mode: z.enum(["A", "B"]).default("A"),
    batch: adjustable(z.int().default(1)),
    password: secret().optional(),
    logins: z.array(defineOptions({ user: z.string(), token: secret() })),
  });
  const written = { row: { num: "5" }, mode: "a", batch: 9, password: "p", logins: [{ user: "u", token: "t" }], x: 1 };
  expect(JSON.stringify(identifyingOptions(options, written))).toBe('{"logins":[{"user":"u"}],"row.num":5}');
});
