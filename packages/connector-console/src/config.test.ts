import { parseOptions } from "@outfall/connector-api/options";
import { expect, test } from "vitest";
import { consoleOptions } from "./config.ts";

test("rows are printed without delay by default", () => {
  expect(parseOptions(consoleOptions, {}).options).toEqual({ "log.print.data": true, "log.print.delay.ms": 0 });
});

test("a negative delay is refused", () => {
  expect(parseOptions(consoleOptions, { "log.print.delay.ms": -1 }).errors).toMatchObject([
    { path: ["log.print.delay.ms"] },
  ]);
});
