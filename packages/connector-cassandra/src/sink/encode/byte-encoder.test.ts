import { ByteWriter, byteBatch, NULL_CELL } from "@outfall/connector-api/bytes";
import { parseOptions } from "@outfall/connector-api/options";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { withNewSession } from "../../cluster/session.ts";
import { tableOf, times, useCassandra } from "../../harness.fixture.ts";
import { cassandraSinkOptions } from "../plan/config.ts";
import { mapColumns, readTypedTable } from "../plan/map-columns.ts";
import { byteEncoder } from "./byte-encoder.ts";
import { clockEncoder } from "./clock-encoder.ts";

const db = await useCassandra();
await db.run("CREATE TYPE pair (a int, b text)");
const limits = { mutationBytes: 100_000 };

/** Replaces, inserts or deletes one character in a third of the texts. */
const damaged = (texts) =>
  fc.oneof(
    texts,
    texts,
    fc
      .tuple(texts, fc.nat(), fc.constantFrom("", ..."09.-+/:@`eEgGé "), fc.nat(1))
      .map(([whole, at, put, cut]) => [...whole].toSpliced(at % (whole.length + 1), cut, put).join("")),
  );
const integers = (bits) =>
  fc
    .oneof(
      fc.bigInt(-(2n ** (bits - 1n)), 2n ** (bits - 1n)),
      fc.bigInt(-2n, 2n).chain((near) => fc.constantFrom(near + 2n ** (bits - 1n), near - 2n ** (bits - 1n))),
      fc.nat(99),
    )
    .map(String);
const reals = fc.stringMatching(/^-?\d{1,9}(\.\d{1,9})?$/);

/** The types that the kernel handles by itself. */
const KERNEL_TEXTS = {
  tinyint: integers(8n),
  smallint: integers(16n),
  int: integers(32n),
  bigint: fc.oneof(integers(64n), integers(58n)),
  float: reals,
  double: fc.oneof(reals, fc.constantFrom("-0", "-0.0", "1e3", "NaN", `0.${"0".repeat(70)}`)),
  uuid: fc.oneof(
    fc.uuid(),
    fc.uuid().map((text) => text.toUpperCase()),
  ),
  text: fc.string({ unit: "grapheme", maxLength: 40, size: "max" }),
};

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

function textRows(rows) {
  const cells = rows.flat();
  let at = 0;
  const offsets = cells.flatMap((cell) => {
    const start = at;
    at += Buffer.byteLength(cell ?? "");
    return [cell === null ? NULL_CELL : start, at];
  });
  const decode = (bytes, start, end) => bytes.toString("utf8", start, end);
  return {
    buffer: Buffer.from(cells.join("")),
    count: rows.length,
    width: rows[0].length,
    offsets: Int32Array.from(offsets),
    columns: rows[0].map((_, cell) => ({ cell, encoding: "text", decode })),
    decode: () => ({ rows }),
  };
}

async function encodersFor(types, key, written = {}, prepare = byteEncoder) {
  const table = await db.createTable(`${types.map((type, i) => `c${i} ${type}`)}, PRIMARY KEY (${key})`);
  const input = tableOf(Object.fromEntries(types.map((_, i) => [`c${i}`, "string"])));
  const { options } = parseOptions(cassandraSinkOptions, { ...db.options, table, ...written });
  const session = await withNewSession(options, (opened) => opened);
  onTestFinished(session.close);
  const general = await clockEncoder(
    session,
    mapColumns(await readTypedTable(session, options), options, input),
    limits,
  );
  return { general, fast: await prepare(session, general, limits) };
}

function describeRow(out, { start, end, statements, timeAt, size, token }) {
  if (timeAt >= 0) out.buffer.fill(0, timeAt, timeAt + 8);
  const bytes = out.buffer.toString("hex", start, end);
  return { statements, timeAt: timeAt < 0 ? timeAt : timeAt - start, size, token, bytes };
}

/** A description of each row, or undefined for a row that is left to the general path. `beforeRun` may disturb it. */
function encodeFast(fast, rows, beforeRun = () => {}) {
  const out = new ByteWriter();
  const described = [];
  fast.open(textRows(rows));
  while (described.length < rows.length) {
    beforeRun();
    const { length } = out;
    const count = fast.encode(out, described.length, rows.length, 300, (row, index) => {
      described[index] = describeRow(out, row);
    });
    if (count > 0) continue;
    expect(out.length).toBe(length);
    described.push(undefined);
  }
  return described;
}

/** Checks that the fast path gives the general path's result for each row that it takes. Returns the number taken. */
function expectAlike({ general, fast }, batches, mayDecline = () => false) {
  const { truncation } = general.target;
  let accepted = 0;
  const property = fc.property(batches, (rows) => {
    truncation.count = 0;
    const actual = encodeFast(fast, rows);
    const batch = byteBatch(textRows(rows));
    let truncated = truncation.count;
    for (const [index, row] of rows.entries()) {
      const out = new ByteWriter();
      truncation.count = 0;
      const encoded = general.encode(out, batch, index);
      if (!actual[index]) {
        expect("reason" in encoded || mayDecline(row), `declined ${row}`).toBe(true);
        continue;
      }
      expect(actual[index]).toEqual("reason" in encoded ? encoded : describeRow(out, encoded));
      truncated -= truncation.count;
      accepted++;
    }
    expect(truncated).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  return accepted;
}

const batchesOf = (cells) => fc.array(fc.tuple(...cells), { minLength: 1, maxLength: 10 });

test.each(Object.keys(KERNEL_TEXTS))("a %s is encoded and hashed alike on both paths", async (type) => {
  const texts = damaged(KERNEL_TEXTS[type]);
  expect(expectAlike(await encodersFor([type], "c0"), batchesOf([texts]))).toBeGreaterThan(400);
  expect(expectAlike(await encodersFor([type, type], "(c0, c1)"), batchesOf([texts, texts]))).toBeGreaterThan(200);
});

test("a key is taken up to the longest length that Cassandra allows", async () => {
  const taken = async (key, rows) => encodeFast((await encodersFor(["text", "text"], key)).fast, rows).map(Boolean);
  const around = (length) => ["x".repeat(length), "x".repeat(length + 1)];
  expect(
    await taken(
      "c0, c1",
      around(65_535).map((text) => [text, "a"]),
    ),
  ).toEqual([true, false]);
  expect(
    await taken(
      "c0, c1",
      around(65_535).map((text) => ["a", text]),
    ),
  ).toEqual([true, false]);
  expect(
    await taken(
      "(c0, c1)",
      around(65_535 - 7).map((text) => [text, "a"]),
    ),
  ).toEqual([true, false]);
});

test("two writers can take turns within their batches", async () => {
  const [one, other] = [await encodersFor(["int", "text"], "c0"), await encodersFor(["text"], "c0")];
  const rows = times(50, (i) => [String(i), `row ${i}`]);
  const disturbed = encodeFast(one.fast, rows, () => encodeFast(other.fast, [["x".repeat(5000)]]));
  expect(disturbed).toEqual(encodeFast(one.fast, rows));
  expect(disturbed).not.toContain(undefined);
});

test("a cell that outgrows the kernel's memory is left to the general path, and later rows are not harmed", async () => {
  const { fast } = await encodersFor(["int", "list<bigint>"], "c0");
  const small = ["1", "[5]"];
  const [expected] = encodeFast(fast, [small]);
  const large = ["2", `[${"1,".repeat(300_000)}1]`];
  expect(encodeFast(fast, [small, large, small])).toEqual([expected, undefined, expected]);
});

test("without WebAssembly there is a reason instead of a fast path", async () => {
  vi.resetModules();
  const fresh = await import("./byte-encoder.ts");
  const withoutWebAssembly = async (...args) => {
    vi.stubGlobal("WebAssembly", undefined);
    return fresh.byteEncoder(...args).finally(vi.unstubAllGlobals);
  };
  expect((await encodersFor(["int"], "c0", {}, withoutWebAssembly)).fast).toMatch(/^WebAssembly cannot start/);
});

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
  const cells = types.map((type) => fc.constantFrom(null, ...TEXTS[type.replace(" STATIC", "")]));
  // Besides bad rows, only a row without a clustering key is left to the general path.
  expect(
    expectAlike(await encodersFor(types, key, written), batchesOf(cells), (row) => row[1] === null),
  ).toBeGreaterThan(50);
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
