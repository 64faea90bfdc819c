import { testSink } from "@outfall/connector-testkit";
import { use } from "outfall";
import { describe, expect, test } from "vitest";
import { attempt, QUICK, SCHEMA, serve } from "./harness.fixture.ts";
import { httpSink } from "./index.ts";

describe.each([false, true])("with array_mode = %s", (array_mode) => {
  testSink(httpSink, {
    async createTarget() {
      const stored = [];
      const { url } = await serve(({ body }, response) => {
        const rows = [JSON.parse(body)].flat();
        if (rows.some(({ id }) => id === null)) response.statusCode = 422;
        else stored.push(...rows);
        return "";
      });
      return { options: { url, array_mode }, read: () => stored, badRow: { id: null, name: "no id" } };
    },
  });
});

const post = (options) =>
  attempt({ source: { rows: [{ id: 1, name: "é" }], schema: SCHEMA }, sink: use(httpSink, { ...QUICK, ...options }) });

test("a row is posted as JSON, after the pause that Retry-After asks for", async () => {
  const times = [];
  const { url, requests } = await serve((_, response, count) => {
    times.push(performance.now());
    return count === 1 ? response.writeHead(429, { "retry-after": "1" }).end() : "";
  });
  expect((await post({ url, headers: { token: "t0ken" } })).report).toMatchObject({ written: 1 });
  expect(requests[1]).toMatchObject({
    method: "POST",
    body: '{"id":1,"name":"é"}',
    headers: { token: "t0ken", "content-type": "application/json" },
  });
  expect(times[1] - times[0]).toBeGreaterThan(990);
});

test.each([
  ["a reset", (response) => void response.socket.resetAndDestroy(), "failed"],
  ["a hung server", () => {}, "no answer within 0.2 s"],
  ["a gateway's timeout", (response) => response.writeHead(504).end(), "answered 504"],
  ["a redirect to a login page", (response) => response.writeHead(302, { location: "/login" }).end(), "drops the body"],
  [
    "a refused login",
    (response) => response.writeHead(401).end("t0ken is wrong"),
    /answered 401 Unauthorized: \W+ is wrong/,
  ],
])("after %s the job fails, and the row is not sent again", async (_, answer, message) => {
  const { url, requests } = await serve((_, response) => answer(response));
  expect((await post({ url, socket_timeout_ms: 200, headers: { token: "t0ken" } })).error).toMatch(message);
  expect(requests).toHaveLength(1);
});

test("with allow_duplicates, a request that may have been applied is repeated", async () => {
  const { url, requests } = await serve((_, response, count) =>
    count === 1 ? void response.socket.resetAndDestroy() : "",
  );
  expect((await post({ url, allow_duplicates: true })).report).toMatchObject({ written: 1 });
  expect(requests).toHaveLength(2);
});

test("a row is written once the status says so, even if the response breaks off", async () => {
  const { url, requests } = await serve((_, response) => void response.write("o", () => response.socket.end()));
  expect([(await post({ url })).report?.written, requests.length]).toEqual([1, 1]);
});

test("an error does not show the path, which may be a webhook's credential", async () => {
  const { url } = await serve(({ url }, response) => response.writeHead(404).end(`Cannot POST ${url.pathname}`));
  const source = { rows: [{ id: 1, name: "a" }], schema: SCHEMA };
  const { error } = await attempt({ source, sink: use(httpSink, { url: `${url}/hooks/s3cret` }) });
  expect([error, error.includes("s3cret")]).toEqual([expect.stringContaining(`${url}/… answered 404`), false]);
});
