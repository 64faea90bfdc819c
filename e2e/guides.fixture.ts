import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./outfall.fixture.ts";

/** Installs the first example of a guide as a package in this folder. Without `outfall`, the guide has the package.json. */
export function installExample(folder, page, outfall?) {
  const text = readFileSync(join(ROOT, "docs/how-to", page), "utf8");
  const manifest = outfall
    ? JSON.stringify({ name: page, type: "module", outfall })
    : /```json\n(.*?)```/s.exec(text)[1];
  const home = join(folder, "node_modules", page);
  mkdirSync(join(home, "node_modules/@outfall"), { recursive: true });
  symlinkSync(join(ROOT, "packages/connector-api"), join(home, "node_modules/@outfall/connector-api"));
  writeFileSync(join(home, "package.json"), manifest);
  writeFileSync(join(home, "index.js"), /```js\n(.*?)```/s.exec(text)[1]);
}
