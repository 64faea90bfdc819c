import { parseOptions, tableOption } from "@outfall/connector-api";
import { createKeyspace, Wiretap } from "@outfall/test-cassandra";
import { afterAll, onTestFinished } from "vitest";
import { cassandraSink, cassandraSource } from "./index.ts";

/** A keyspace for one test file, and the calls that the runner would make into the connector. */
export async function useCassandra() {
  const keyspace = await createKeyspace();
  afterAll(() => keyspace.drop());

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
    const reader = await cassandraSource.createReader(options, context);
    onTestFinished(() => reader.close());
    return { table: tables[0], splits, reader, warnings };
  }

  async function read(written, extra = {}) {
    const { reader, ...plan } = await openReader(written, extra);
    const events = [];
    for (const split of plan.splits) for await (const event of reader.read(split)) events.push(event);
    return { ...plan, events, rows: events.flatMap((event) => event.batch.rows) };
  }

  async function copy(from, to, written = {}) {
    const { table, rows } = await read({ table: from });
    return write({ table: to, ...written }, table, rows);
  }

  async function tap() {
    const wiretap = await Wiretap.open(keyspace.options.host);
    onTestFinished(() => wiretap.close());
    return wiretap;
  }

  /** The rows of a query as arrays, read by the plain driver. */
  const values = async (query) => (await keyspace.select(query)).map((row) => row.values());

  return { ...keyspace, openWriter, write, openReader, read, copy, tap, values };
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
