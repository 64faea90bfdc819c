import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import * as exported from "./index.ts";

test("the package's metadata leads to the sink", () => {
  const [{ kind, name, export: exportName }] = manifest.outfall.plugins;
  expect(exported).toMatchObject({ [exportName]: { kind, name } });
});
