import { tableOption } from "@outfall/connector-api";
import { parseOptions } from "@outfall/connector-api/options";
import { createKeyspace, Wiretap } from "@outfall/test-cassandra";
import { afterAll, onTestFinished } from "vitest";
import { cassandraSink, cassandraSource } from "./index.ts";

/** A keyspace for one test file, and the calls that the runner would make into the connector. */
export async function useCassandra() {
  const keyspace = await createKeyspace();
  afterAll(() => keyspace.drop());

  let tables = 0;

  async function createTable(definition, settings = "") {
    const table = `made${++tables}`;
    await keyspace.run(`CREATE TABLE ${table} (${definition}) ${settings}`);
    return table;
  }

  function prepare(plugin, written, extra = {}) {
    const { options, errors } = parseOptions(plugin.options, { ...keyspace.options, ...written });
    if (!options) throw new Error(JSON.stringify(errors));
    const warnings = [];
    const context = {
      logger: { debug() {}, info() {}, warn: (message) => warnings.push(message) },
      warn: (problem) => warnings.push(problem.message),
      signal: new AbortController().signal,
      reject({ index, column, reason }) {
        throw new Error(`row ${index}, column ${column}: ${reason}`);
      },
      keepOpen: (resource) => onTestFinished(() => resource.close()),
      restoredStates: [],
      keepForRejection: (batch) => batch,
      countTruncated() {},
      storeTimeLimit: async () => {},
      parallelism: 1,
      ...extra,
    };
    return { options, context, warnings };
  }

  async function openWriter(written, table, extra = {}) {
    const { options, context, warnings } = prepare(cassandraSink, written, { table, ...extra });
    const contract = await cassandraSink.plan(options, context);
    const writer = await cassandraSink.createWriter(options, context);
    onTestFinished(() => writer.close());
    return { writer, warnings, contract };
  }

  async function write(written, table, rows) {
    const { writer, ...rest } = await openWriter(written, table);
    await writer.write({ rows });
    await writer.prepareCommit({ id: 1 });
    return rest;
  }

  async function openReader(written, extra = {}) {
    const { options, context, warnings } = prepare(cassandraSource, written, extra);
    const { tables, splits } = await cassandraSource.plan(options, context);
    const reader = await cassandraSource.createReader(options, { ...context, tables });
    onTestFinished(() => reader.close());
    return { table: tables[0], splits, reader, warnings };
  }

  async function read(written, extra = {}) {
    const { reader, ...plan } = await openReader(written, extra);
    const events = [];
    for (const split of plan.splits) for await (const event of reader.read(split)) events.push(event);
    return { ...plan, events, rows: events.flatMap((event) => event.batch.rows) };
  }

  async function copy(from, to, written = {}, reading = {}) {
    const { table, events } = await read({ table: from, ...reading });
    const { writer, ...rest } = await openWriter({ table: to, ...written }, table);
    for (const { batch } of events) await writer.write(batch);
    await writer.prepareCommit({ id: 1 });
    return rest;
  }

  async function verify(written, table, batches, extra = {}) {
    const { options, context } = prepare(cassandraSink, written, { table, repair: false, ...extra });
    const verifier = await cassandraSink.createVerifier(options, context);
    onTestFinished(() => verifier.close());
    const differences = [];
    for (const batch of batches)
      differences.push(...(await verifier.verify(batch)).toSorted((a, b) => a.key.localeCompare(b.key)));
    return differences;
  }

  async function tap(place) {
    const wiretap = await Wiretap.open(keyspace.options.host, place);
    onTestFinished(() => wiretap.close());
    return wiretap;
  }

  /** The rows of a query as arrays, read by the plain driver. */
  const values = async (query) => (await keyspace.select(query)).map((row) => row.values());

  /** The rows of a query as the server writes them in JSON. */
  const json = async (selection) => (await values(`SELECT JSON ${selection}`)).map(([text]) => JSON.parse(text));

  return { ...keyspace, createTable, openWriter, write, openReader, read, copy, verify, tap, values, json };
}

/** Lets the node apply the batches with these numbers, and cuts the connection before the client hears of it. */
export function loseAcknowledgements(wiretap, ...numbers) {
  let count = 0;
  wiretap.onResponse = (request) => (request.type === "batch" && numbers.includes(++count) ? "cut" : "pass");
}

export function tableOf(fields) {
  return tableOption.parse({ fields });
}

/** The option problems that a call is refused with. */
export function problemsOf(promise) {
  return promise.then(
    () => [],
    (error) => error.optionProblems ?? Promise.reject(error),
  );
}

export function times(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}
