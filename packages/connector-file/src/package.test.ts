import { expect, test } from "vitest";
import fileBase from "../../file-base/package.json" with { type: "json" };
import formats from "../../formats/package.json" with { type: "json" };
import discovery from "../../plugin-discovery/package.json" with { type: "json" };
import own from "../package.json" with { type: "json" };

test("the package depends on the libraries of the packages that it bundles, in the same versions", () => {
  const bundled = Object.entries({ ...discovery.dependencies, ...formats.dependencies, ...fileBase.dependencies });
  expect(own.dependencies).toEqual(Object.fromEntries(bundled.filter(([name]) => !name.startsWith("@outfall/"))));
});
