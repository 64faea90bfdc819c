import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { tableOption } from "@outfall/connector-api";
import { parseOptions } from "@outfall/connector-api/options";
import { afterAll } from "vitest";
import { fileSink, fileSource } from "./index.ts";

export { changeEvent, failureOf, times } from "../../formats/src/harness.fixture.ts";

const root = mkdtempSync(join(tmpdir(), "outfall-file-"));
afterAll(() => rmSync(root, { recursive: true }));

/** A new folder with these files. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(root, "t"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();
}

export const dataFilesIn = (folder) => filesIn(folder).filter((name) => !/(^|\/)[_.]/.test(name));
export const contentsOf = (folder) => dataFilesIn(folder).map((name) => readFileSync(join(folder, name)));
export const tableOf = (fields) => tableOption.parse({ fields });

function configure(plugin, written, extra) {
  const { options, errors, warnings } = parseOptions(plugin.options, written);
  if (!options || warnings.length > 0) throw new Error(JSON.stringify([...errors, ...warnings]));
  const logger = { debug() {}, info() {}, warn() {} };
  const context = { logger, warn() {}, signal: new AbortController().signal, runId: "run1", targetId: "1-0" };
  return [options, { ...context, parallelism: 1, subtaskIndex: 0, restoredStates: [], ...extra }];
}

export async function openSource(written, extra = {}) {
  const [options, context] = configure(fileSource, written, extra);
  const plan = await fileSource.plan(options, context);
  return { ...plan, reader: await fileSource.createReader(options, { ...context, tables: plan.tables }) };
}

export async function eventsOf(iterable) {
  const events = [];
  for await (const event of iterable) events.push(event);
  return events;
}

export async function read(written) {
  const { tables, splits, reader } = await openSource(written);
  const events = [];
  for (const split of splits) events.push(...(await eventsOf(reader.read(split))));
  return {
    tables,
    events,
    names: tables[0].columns.map(({ name }) => name),
    rows: events.flatMap(({ batch }) => batch?.rows ?? []),
    lines: events.flatMap(({ batch }) => batch?.origin?.numbers ?? []),
    bad: events.flatMap(({ badRecords = [] }) => badRecords),
  };
}

/** Reads one file with this content, as CSV unless the options say otherwise. */
export function readText(content, fields, options = {}) {
  const path = join(folderWith({ input: content }), "input");
  return read({ path, file_format_type: "csv", schema: fields && { fields }, ...options });
}

export async function openSink(written, fields, extra = {}) {
  const rejections = [];
  const reject = ({ index, column, reason }) => rejections.push([index, column, reason]);
  const { path = folderWith() } = written;
  const [options, context] = configure(fileSink, { ...written, path }, { table: tableOf(fields), reject, ...extra });
  const contract = await fileSink.plan(options, context);
  const writer = await fileSink.createWriter(options, context);
  const committer = fileSink.createCommitter(options, context);
  const aggregator = await fileSink.createAggregatedCommitter(options, context);
  async function commit(infos) {
    await committer.commit(infos);
    await aggregator.commit(aggregator.combine(infos));
    await committer.close();
  }
  return { path, contract, writer, commit, rejections };
}

export async function write(written, fields, rows, extra = {}) {
  const sink = await openSink(written, fields, extra);
  await sink.writer.write({ rows });
  await sink.commit([await sink.writer.prepareCommit({ id: 1 })].filter(Boolean));
  return sink;
}
