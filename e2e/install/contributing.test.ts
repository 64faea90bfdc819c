import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import getPort from "get-port";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROOT, scratchFolder } from "../outfall.fixture.ts";
import { freshClone, LONG, PNPM, sh } from "./clone.fixture.ts";

const clone = await freshClone();

test("one package's tests run in a fresh clone", LONG, async () => {
  // This one needs the most: a private package, which turbo does not see as its dependency.
  const command = `${PNPM} --filter @outfall/connector-cassandra test source/config`;
  expect(await sh(clone, command)).toMatch(/Tests +\d+ passed/);
});

test("turbo builds again just what a change can reach", LONG, async () => {
  const hashes = async () => JSON.parse(await sh(clone, "node_modules/.bin/turbo run build --dry=json")).tasks;
  const before = await hashes();
  async function rebuiltAfter(file) {
    appendFileSync(join(clone, file), "\n");
    const changed = (await hashes()).filter(({ hash }) => !before.some((task) => task.hash === hash));
    await sh(clone, "git checkout .");
    return changed.map((task) => task.package);
  }
  const forFile = await rebuiltAfter("packages/connector-file/src/index.ts");
  expect(forFile).toContain("@outfall/connector-file");
  expect(forFile).not.toContain("@outfall/connector-cassandra");
  expect(await rebuiltAfter("packages/formats/src/index.ts")).toContain("@outfall/connector-file");
  expect(await rebuiltAfter("packages/connector-api/src/index.ts")).toContain("@outfall/connector-cassandra");
  expect(await rebuiltAfter("packages/plugin-discovery/src/first-party.json")).toContain("@outfall/plugin-discovery");
  expect(await rebuiltAfter("tsup.config.ts")).toHaveLength(before.length);
  expect(await rebuiltAfter("packages/connector-file/src/sink.test.ts")).toEqual([]);
});

/** A Verdaccio that knows no other registry. */
async function startRegistry() {
  const folder = scratchFolder();
  const host = `127.0.0.1:${await getPort()}`;
  const open = { access: "$all", publish: "$all" };
  const config = { storage: folder, packages: { "@*/*": open, "**": open }, web: { enable: false }, listen: host };
  writeFileSync(join(folder, "config.yaml"), JSON.stringify(config));
  const server = execa("verdaccio", ["--config", join(folder, "config.yaml")], {
    cwd: join(ROOT, "e2e"),
    preferLocal: true,
    reject: false,
  });
  onTestFinished(() => server.kill() && server);
  await vi.waitFor(() => fetch(`http://${host}/-/ping`), { timeout: 60_000, interval: 200 });
  writeFileSync(join(folder, "npmrc"), `//${host}/:_authToken=any\n`);
  return {
    env: {
      npm_config_registry: `http://${host}/`,
      npm_config_userconfig: join(folder, "npmrc"),
      npm_config_prefer_offline: "false",
    },
    tarballs: () => readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".tgz")),
  };
}

test("a release after a change to one connector publishes only that", LONG, async () => {
  const registry = await startRegistry();
  // npx itself would look for pnpm in the new registry.
  const pnpm = await sh(clone, "npx --yes --package pnpm@10 -c 'dirname $(command -v pnpm)'");
  const release = () => sh(clone, `PATH=${pnpm}:$PATH; pnpm release`, registry.env);
  await sh(clone, `${PNPM} build && rm -f .changeset/*.md && git commit -qam ready --allow-empty`);
  await release();
  const first = registry.tarballs();
  expect(first.length).toBe(
    readdirSync(join(clone, "packages")).length - ["test-cassandra", "test-kafka", "test-postgresql", "test-s3"].length,
  );

  writeFileSync(join(clone, ".changeset/fix.md"), '---\n"@outfall/connector-console": patch\n---\n\nA fix.\n');
  await sh(clone, `${PNPM} changeset version && ${PNPM} install && git add -A && git commit -qm version`);
  await release();
  expect(registry.tarballs().filter((file) => !first.includes(file))).toEqual([
    expect.stringMatching(/^@outfall\/connector-console\//),
  ]);
});

test("a connector that is scaffolded inside passes every check, and the runner finds it", LONG, async () => {
  const advice = await sh(clone, `${PNPM} new-connector my-store --commit committer`);
  const steps = advice.split("Next:")[1].replaceAll("pnpm", PNPM);
  expect(await sh(clone, steps)).toMatch(/Tests +\d+ passed/);
  await sh(clone, `${PNPM} lint`);
  expect(await sh(clone, `${PNPM} checklist`)).toContain("@outfall/connector-my-store");
  expect(await sh(clone, `${PNPM} outfall plugins MyStore`)).toMatch(/delivery +exactly-once/);
});
