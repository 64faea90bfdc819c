import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { appendOnly, batchingWriter, ConnectorError, upsertByKey, ValueError } from "../index.ts";

function writerOf(contract, batching) {
  const rejected = [];
  const context = {
    contract,
    signal: new AbortController().signal,
    logger: { warn() {} },
    keepForRejection: (batch) => batch,
    reject: ({ batch, index }) => rejected.push(batch.rows[index][0]),
  };
  const writer = batchingWriter(context, { encode: ({ row }) => row[0], retry: { firstDelayMs: 1 }, ...batching });
  onTestFinished(() => writer.close());
  const run = async (values, kinds?) => {
    await writer.write({ rows: values.map((value) => [value]), kinds });
    await writer.prepareCommit({ id: 1 });
  };
  return { writer, run, rejected };
}

/** A server that stores each request, after `faults` have dealt with the first ones. */
async function serve(...faults) {
  const stored = [];
  const server = createServer(async (request, response) => {
    const items = await json(request);
    if (faults.length > 0) return faults.shift()(request, response);
    stored.push(...items);
    response.end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  async function send(items, signal) {
    const url = `http://127.0.0.1:${server.address().port}`;
    const { ok } = await fetch(url, { method: "POST", body: JSON.stringify(items), signal });
    if (!ok) throw new ConnectorError("Busy.", { retryAfterMs: 0 });
  }
  return { stored, send, timeoutMs: 1000 };
}

const reset = (request) => request.socket.resetAndDestroy();
const hang = () => {};
const busy = (_, response) => response.writeHead(429).end();

test("every row is stored in order or rejected, within the limits of a request", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.stringMatching(/^[a-f]{1,9}$/), { size: "medium" }),
      fc.integer({ min: 1, max: 9 }),
      async (values, maxRows) => {
        const requests = [];
        const { run, rejected } = writerOf(upsertByKey(), {
          maxRows,
          maxBytes: 20,
          encode({ row: [value] }) {
            if (value.startsWith("a")) throw new ValueError("it cannot be encoded");
            return value;
          },
          send(items) {
            if (items.some((item) => item.startsWith("b"))) throw new ValueError("it is refused");
            requests.push(items);
          },
        });
        await run(values);
        expect(requests.flat()).toEqual(values.filter((value) => value >= "c"));
        expect(rejected.sort()).toEqual(values.filter((value) => value < "c").sort());
        expect(requests.filter((items) => items.length > maxRows || items.join("").length > 20)).toEqual([]);
      },
    ),
    { seed: 1 },
  ));

test("an update is one change, and is rejected as a whole", async () => {
  const stored = [];
  const { run, rejected } = writerOf(upsertByKey(), {
    encode: ({ kind, row, before = "" }) => `${kind} ${before}>${row}`,
    send(items) {
      if (items.includes("UPDATE c>d")) throw new ValueError("it is refused");
      stored.push(...items);
    },
  });
  const [before, after] = ["UPDATE_BEFORE", "UPDATE_AFTER"];
  await run([..."abcdefg"], [before, after, before, after, after, before, "DELETE"]);
  expect(stored).toEqual(["UPDATE a>b", "UPDATE >e", "DELETE >g"]);
  expect(rejected.sort()).toEqual(["c", "d", "f"]);
});

test.each([upsertByKey(), appendOnly({ allowsDuplicates: true })])(
  "a $model target that may get a row twice survives a reset, a hung server and a busy one",
  async (contract) => {
    const server = await serve(reset, hang, busy);
    await writerOf(contract, server).run(["a", "b"]);
    expect(server.stored).toEqual(["a", "b"]);
  },
);

test.each([
  ["a reset", reset, "The request failed"],
  ["a timeout", hang, "has not answered within 1 s"],
])("after %s, rows that may have been appended are not sent again", async (_, fault, message) => {
  const server = await serve(busy, fault);
  await expect(writerOf(appendOnly(), { ...server, maxRows: 1 }).run(["a", "b"])).rejects.toThrow(message);
  expect(server.stored).toEqual([]);
});

test("the time limit holds for a request that ignores its signal", async () => {
  const { run } = writerOf(appendOnly(), { send: () => new Promise(() => {}), timeoutMs: 10 });
  await expect(run(["a"])).rejects.toThrow("has not answered");
});

test("requests overlap up to inFlight, and only if the target appends", async () => {
  const counts = [];
  let open = 0;
  async function send() {
    counts.push(++open);
    await sleep(5);
    open--;
  }
  await writerOf(appendOnly(), { send, maxRows: 1, inFlight: 3 }).run([..."abcdefgh"]);
  expect([Math.max(...counts), counts.length, open]).toEqual([3, 8, 0]);
  expect(() => writerOf(upsertByKey(), { send, inFlight: 2 })).toThrow("inFlight must be 1");
});

test("close sends no buffered row", async () => {
  const sent = [];
  const { writer } = writerOf(appendOnly(), { send: (items) => sent.push(...items) });
  await writer.write({ rows: [["a"]] });
  await writer.close();
  expect([sent, writer.hasSentRows()]).toEqual([[], false]);
});
