import { expect, test, vi } from "vitest";
import { isOptionsError, isTransient, isValueError } from "./errors.ts";

test("errors from another copy of this package are recognised", async () => {
  vi.resetModules();
  const copy = await import("./errors.ts");
  expect(copy.isTransient).not.toBe(isTransient);

  const errors = [
    new copy.ConnectorError("a", { transient: true }),
    new copy.OptionsError(),
    new copy.ValueError("c"),
    new copy.ConnectorError("d"),
  ];
  expect(errors.filter(isTransient)).toEqual([errors[0]]);
  expect(errors.filter(isOptionsError)).toEqual([errors[1]]);
  expect(errors.filter(isValueError)).toEqual([errors[2]]);
});
