import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const at = (path) => new URL(path, import.meta.url);

test.each(["sink-development.md", "sink-development.zh-CN.md"])("%s shows the scaffold's own code", (page) => {
  const templates = ["sink", "committer", "aggregated"].flatMap((layer) =>
    readdirSync(at(`../templates/${layer}`))
      .filter((name) => name.endsWith(".ts") && name !== "index.ts")
      .map((name) => [name, readFileSync(at(`../templates/${layer}/${name}`), "utf8")]),
  );
  const blocks = readFileSync(at(`../../../docs/${page}`), "utf8").matchAll(/```ts\n\/\/ src\/(\S+)\n(.*?)```/gs);
  expect(new Map([...blocks].map(([, name, code]) => [name, code]))).toEqual(new Map(templates));
});
