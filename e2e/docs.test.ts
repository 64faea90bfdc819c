import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./outfall.fixture.ts";

const pages = ["README.md", "README.zh-CN.md", "CONTRIBUTING.md", ...pagesIn("docs", true)];
for (const name of readdirSync(join(ROOT, "packages"))) pages.push(...pagesIn(`packages/${name}`, false));

function pagesIn(folder, recursive) {
  const names = readdirSync(join(ROOT, folder), { recursive });
  return names.flatMap((name) => (name.endsWith(".md") ? `${folder}/${name}` : []));
}

const proseOf = (path) => readFileSync(path, "utf8").replace(/```.*?```/gs, "");

/** As GitHub makes them. */
function anchorsOf(path) {
  const headings = [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"));
}

// The architecture page links to every file on a row's path, so this also fails when one of those files moves.
test("every link in the manual leads to a file and a heading that exist", () => {
  const links = pages.flatMap((page) =>
    [...proseOf(join(ROOT, page)).matchAll(/\]\((?!https?:)(.*?)\)/g)].map(([, to]) => [page, to]),
  );
  const broken = links.filter(([page, to]) => {
    const [file, anchor] = to.split("#");
    const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
    return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});
