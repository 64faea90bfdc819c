import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { createKeyspace, startTlsCassandra } from "@outfall/test-cassandra";
import AdmZip from "adm-zip";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { loginOf, urlOf, userWith } from "../commands/user.fixture.ts";
import { jobOf, numberedRows, outfall, scratchFolder, start } from "../outfall.fixture.ts";

const node = await startTlsCassandra();
const pem = ({ cert, key }) => ({ cert: readFileSync(cert), key: readFileSync(key) });
const db = await createKeyspace(node.address, undefined, { sslOptions: pem(node.client) });
afterAll(() => db.drop().finally(node.stop));
await db.run("CREATE TABLE t (id int PRIMARY KEY, name text)");

const port = node.address.split(":")[1];
const trusted = {
  host: `localhost:${port}`,
  tls_ca_file: node.ca.cert,
  tls_cert_file: node.client.cert,
  tls_key_file: node.client.key,
};
const noFiles = { tls_ca_file: null, tls_cert_file: null, tls_key_file: null };

async function load(options) {
  await db.run("TRUNCATE t");
  const input = jobOf(numberedRows(50), {
    plugin_name: "Cassandra",
    ...db.options,
    table: "t",
    ...trusted,
    ...options,
  });
  const { code, stderr } = await outfall(["run", "--strict", "--verbose", "-"], { input });
  return { code, stderr: stderr.replace(/^ +at .*\n/gm, ""), stored: (await db.select("SELECT id FROM t")).length };
}

test.each([
  ["a CA and a client certificate", {}],
  ["the address, if the name is not checked", { host: node.address, tls_verify_hostname: false }],
  ["no CA, if nothing is checked", { host: node.address, tls_ca_file: null, tls_verify: false }],
])("rows are written with %s", async (_, options) => {
  expect(await load(options)).toMatchObject({ code: 0, stored: 50 });
});

test.each([
  ["no CA", { tls_ca_file: null }, 1, /not trusted.*"tls_ca_file"/],
  ["another CA", { tls_ca_file: node.stranger.cert }, 1, /not trusted/],
  ["another name", { host: node.address }, 1, /for another name.*tls_verify_hostname/],
  ["no client certificate", { tls_cert_file: null, tls_key_file: null }, 1, /client('s)? certificate/],
  [
    "a stranger's certificate",
    { tls_cert_file: node.stranger.cert, tls_key_file: node.stranger.key },
    1,
    /client's certificate/,
  ],
  ["a key of another certificate", { tls_key_file: node.stranger.key }, 2, /belong together/],
  ["no TLS", noFiles, 1, /set tls = true/],
])("%s fails with the cause, and is not tried again", async (_, options, code, cause) => {
  const result = await load(options);
  expect(result).toMatchObject({ code, stderr: expect.stringMatching(cause), stored: 0 });
  expect(result.stderr).not.toMatch(/tried again|Restart/);
});

test("a load sends its batches over one connection, with TLS and a login", async () => {
  await db.run("TRUNCATE t");
  const clients = () => db.select("SELECT port, request_count, ssl_enabled FROM system_views.clients");
  const earlier = new Set((await clients()).map((client) => client.port));
  const { host, ...files } = trusted;
  const settings = Object.entries(files).flatMap(([name, path]) => ["--to", `${name}=${path}`]);
  const url = urlOf({ options: { ...db.options, host } }, "t");
  const { child, ended } = start(["copy", "-", url, "--verbose", "--to", "batch_size=1000", ...settings], {
    input: null,
    env: loginOf(db),
  });

  let sent = 0;
  child.stdin.write("id,name\n");
  await vi.waitFor(
    async () => {
      child.stdin.write(Array.from({ length: 2000 }, () => `${sent++},"a, é"\n`).join(""));
      const busy = (await clients()).filter(
        (client) => !earlier.has(client.port) && Number(client.request_count) >= 64,
      );
      expect(busy.map((client) => client.ssl_enabled)).toEqual([true]);
    },
    { timeout: 60_000, interval: 250 },
  );
  child.stdin.end();

  expect(await ended).toMatchObject({ code: 0 });
  const [{ count }] = await db.select("SELECT count(*) FROM t WHERE name = 'a, é' ALLOW FILTERING");
  expect(Number(count)).toBe(sent);
});

test("an encrypted key takes its password, which no message shows", async () => {
  const tls_key_file = join(scratchFolder(), "locked.key");
  execFileSync("openssl", ["pkey", "-in", node.client.key, "-aes256", "-passout", "stdin", "-out", tls_key_file], {
    input: "open-sesame",
  });
  expect(await load({ tls_key_file, tls_key_password: "open-sesame" })).toMatchObject({ code: 0, stored: 50 });
  const refused = await load({ tls_key_file, tls_key_password: "shut-sesame" });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("tls_key_password") });
  expect(refused.stderr).not.toContain("sesame");
});

test("a secure connect bundle leads to its cluster", async () => {
  const [{ host_id }] = await db.select("SELECT host_id FROM system.local");
  // The node itself stands where a hosted cluster has a proxy.
  const contact_info = {
    local_dc: "datacenter1",
    contact_points: [String(host_id)],
    sni_proxy_address: `127.0.0.1:${port}`,
  };
  const metadata = createServer(pem(node.server), (_, response) => response.end(JSON.stringify({ contact_info })));
  await once(metadata.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void metadata.close());

  const zip = new AdmZip();
  const config = JSON.stringify({ host: "localhost", port: metadata.address().port });
  const files = { "config.json": Buffer.from(config), "ca.crt": readFileSync(node.ca.cert), ...pem(node.client) };
  for (const [name, content] of Object.entries(files)) zip.addFile(name, content);
  const secure_connect_bundle = join(scratchFolder(), "bundle.zip");
  zip.writeZip(secure_connect_bundle);

  expect(await load({ ...noFiles, host: null, secure_connect_bundle })).toMatchObject({ code: 0, stored: 50 });
});

test("the login in a cqlshrc is sent with the file's TLS settings", async () => {
  const user = userWith();
  const sections = [
    `[authentication]\nusername = ${db.options.username}\npassword = ${db.options.password}`,
    "[connection]\nssl = true",
    `[ssl]\ncertfile = ${node.ca.cert}\nusercert = ${node.client.cert}\nuserkey = ${node.client.key}`,
  ];
  user.write(".cassandra/cqlshrc", sections.join("\n"), { mode: 0o600 });
  await load({});
  const count = ["count", `cassandra://localhost:${port}/${db.options.keyspace}/t`];
  const login = { CASSANDRA_USERNAME: db.options.username, CASSANDRA_PASSWORD: db.options.password };
  for (const env of [{}, login]) expect((await user.succeed(count, { env })).stdout).toBe("50\n");
});

test("a cqlshrc that checks no certificate does not override tls_verify = true", async () => {
  const user = userWith();
  const login = `[authentication]\nusername = ${db.options.username}\npassword = ${db.options.password}`;
  const ssl = `[ssl]\nvalidate = false\nusercert = ${node.client.cert}\nuserkey = ${node.client.key}`;
  user.write(".cassandra/cqlshrc", `${login}\n[connection]\nssl = true\n${ssl}`, { mode: 0o600 });
  const count = ["count", urlOf(db, "t")];
  await user.succeed(count);
  expect((await user.run([...count, "--from", "tls_verify=true"])).stderr).toContain("not trusted");
});
