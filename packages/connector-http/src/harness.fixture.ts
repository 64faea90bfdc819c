import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { appendOnly, defineOptions, defineSink } from "@outfall/connector-api";
import { runJob, use } from "outfall";
import { afterAll, onTestFinished } from "vitest";

export const SCHEMA = { fields: { id: "int", name: "string" } };
export const QUICK = { retry_backoff_multiplier_ms: 1 };

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/** A server that sends what `answer` returns, as JSON unless it is text or bytes. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (message, response) => {
    const { method, headers } = message;
    const request = { method, headers, url: new URL(message.url, "http://server"), body: await text(message) };
    const result = answer(request, response, requests.push(request));
    if (result === undefined || result === response) return;
    response.end(typeof result === "string" || Buffer.isBuffer(result) ? result : JSON.stringify(result));
  }).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "outfall-http-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const attempt = (job, options = {}) =>
  runJob(job, { stateDir: scratchFolder(), ...options }).then(
    (report) => ({ report }),
    (error) => ({ error: error.message }),
  );

export async function read(plugin, options) {
  const rows = [];
  const sink = defineSink({
    name: "Seen",
    options: defineOptions({}),
    contract: appendOnly(),
    createWriter: () => ({ write: (batch) => void rows.push(...batch.rows), prepareCommit() {} }),
  });
  return { ...(await attempt({ source: use(plugin, { ...QUICK, ...options }), sink: use(sink, {}) })), rows };
}
