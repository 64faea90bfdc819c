import { ByteWriter, byteBatch, NULL_CELL } from "@outfall/connector-api/bytes";
import { parseOptions } from "@outfall/connector-api/options";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { withNewSession } from "../../cluster/session.ts";
import { tableOf, times, useCassandra } from "../../harness.fixture.ts";
import { cassandraSinkOptions } from "../plan/config.ts";
import { mapColumns, readTypedTable } from "../plan/map-columns.ts";
import { prepareStatement, writeStatement } from "../plan/statements.ts";
import { ByteEncoder } from "./byte-encoder.ts";
import { clockEncoder } from "./clock-encoder.ts";

const db = await useCassandra();
await db.run("CREATE TYPE pair (a int, b text)");
const limits = { mutationBytes: 100_000 };

/** For each type: usual text, text that only the general parser reads, and bad text. */
const TEXTS = {
  text: ["é", "", "x".repeat(300), "x".repeat(70_000)],
  int: ["-7", " 8", "1.0", " ", "x"],
  timestamp: ["2031-04-05T06:07:08Z", "2031-04-05 06:07:08", "5 Apr 2031", "2031-04-05T06:07:08.0001"],
  "set<text>": ['["b","a"]', "[]", "{'a'}", "[null]"],
  "map<int, blob>": ['{"1":"AA=="}', "{}", "{1: 0x12, 2: 0x}"],
  pair: ['{"a":1}', "{b: 'x'}"],
  counter: ["5", "9007199254740993"],
};

function textRows(row) {
  const buffer = Buffer.from(row.join(""));
  let at = 0;
  const offsets = row.flatMap((cell) => {
    const start = at;
    at += Buffer.byteLength(cell ?? "");
    return [cell === null ? NULL_CELL : start, at];
  });
  const decode = (bytes, start, end) => bytes.toString("utf8", start, end);
  const columns = row.map((_, cell) => ({ cell, encoding: "text", decode }));
  return {
    buffer,
    count: 1,
    width: row.length,
    offsets: Int32Array.from(offsets),
    columns,
    decode: () => ({ rows: [row] }),
  };
}

test.each([
  [["text", "int", "timestamp", "set<text>", "map<int, blob>", "pair"], "c0, c1", {}],
  [
    ["int", "text", "timestamp", "text"],
    "(c0, c1)",
    { ttl: 5, ignore_nulls: true, timezone: "Asia/Tokyo", truncate_timestamps: true },
  ],
  [["int", "int", "text STATIC", "text"], "c0, c1", {}],
  [["text", "int", "counter", "counter"], "c0, c1", {}],
])("text for %j is encoded alike on both paths", async (types, key, written) => {
  const table = await db.createTable(`${types.map((type, i) => `c${i} ${type}`)}, PRIMARY KEY (${key})`);
  const input = tableOf(Object.fromEntries(types.map((_, i) => [`c${i}`, "string"])));
  const { options } = parseOptions(cassandraSinkOptions, { ...db.options, table, ...written });
  const session = await withNewSession(options, (opened) => opened);
  onTestFinished(session.close);
  const target = mapColumns(await readTypedTable(session, options), options, input);
  const general = await clockEncoder(session, target, limits);
  const fast = new ByteEncoder(
    target,
    await prepareStatement(session, writeStatement(target.table, target.columns)),
    limits,
    false,
  );

  const describe = (out, { statements, timeAt, size, token }) => {
    if (timeAt >= 0) out.buffer.fill(0, timeAt, timeAt + 8);
    return { statements, timeAt, size, token, bytes: out.buffer.toString("hex", 0, out.length) };
  };
  let accepted = 0;
  const rows = fc.tuple(...types.map((type) => fc.constantFrom(null, ...TEXTS[type.replace(" STATIC", "")])));
  const property = fc.property(rows, (row) => {
    const [expected, actual] = [new ByteWriter(), new ByteWriter()];
    const encoded = general.encode(expected, byteBatch(textRows(row)), 0);
    fast.open(textRows(row));
    const placed = fast.encode(actual, 0);
    if (placed) expect(describe(actual, placed)).toEqual("reason" in encoded ? encoded : describe(expected, encoded));
    // Only a bad row, or a row without a clustering key, is left to the general path.
    else expect([actual.length, "reason" in encoded || row[1] === null]).toEqual([0, true]);
    if (placed) accepted++;
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
  expect(accepted).toBeGreaterThan(50);
});

test("a copy with write times sends the same requests on both paths, and keeps the TTLs", async () => {
  const definition = "p int, c text, a text, b double, f frozen<set<int>>, PRIMARY KEY (p, c)";
  const [from, to] = [await db.createTable(definition), await db.createTable(definition)];
  const values = { a: ["'é'", "''", "null"], b: ["1.5", "null"], f: ["{1, 2}", "null"] };
  const update = fc
    .constantFrom(...Object.keys(values))
    .chain((name) =>
      fc.tuple(fc.constant(name), fc.constantFrom(...values[name]), fc.nat(40), fc.constantFrom(-1, 5, 2 ** 32 + 5)),
    );
  const updates = fc.sample(update, { seed: 1, numRuns: 150 });
  await db.run(
    ...updates.map(
      ([name, value, p, time]) =>
        `INSERT INTO ${from} (p, c, ${name}) VALUES (${p}, 'c', ${value}) USING TIMESTAMP ${time}`,
    ),
  );
  const wiretap = await db.tap();
  const copy = async (extra) => {
    const { table, events } = await db.read({ table: from, preserve_timestamps: true }, extra);
    const { writer } = await db.openWriter({ table: to, host: wiretap.address, async_write: false }, table);
    expect([writer.acceptsBytes(), events[0].batch.bytes !== undefined]).toEqual([true, "bytePath" in extra]);
    wiretap.requests.length = 0;
    for (const { batch } of events) await writer.write(batch);
    await writer.prepareCommit({ id: 1 });
    return wiretap.batches.map((body) => body.toString("hex"));
  };
  expect(await copy({ bytePath: {} })).toEqual(await copy({}));

  await db.run(
    ...times(
      2,
      (i) =>
        `UPDATE ${from} USING TIMESTAMP 9 AND TTL ${(i + 1) * 5000} SET ${i ? "a = 'a'" : "b = 1"} WHERE p = 99 AND c = ''`,
    ),
  );
  await copy({ bytePath: {} });
  const [[a, b]] = await db.values(`SELECT ttl(a), ttl(b) FROM ${to} WHERE p = 99`);
  expect([Math.round(a / 1000), Math.round(b / 1000)]).toEqual([10, 5]);
  expect(await db.bytes(to)).toEqual(await db.bytes(from));
  expect(await db.times("writetime", to, ["a", "b", "f"])).toEqual(await db.times("writetime", from, ["a", "b", "f"]));
});
