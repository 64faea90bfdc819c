import { optionError, ROW_KINDS, type RowKind, ValueError } from "@outfall/connector-api";
import { isJsonObject, jsonToText } from "@outfall/connector-api/values";
import type { Input, InputFormat, InputPosition } from "../core/input.ts";
import type { ReadOptions } from "../core/options.ts";
import { lineRules, readRecords, type TextRecord } from "../text/records.ts";
import { BatchBuilder } from "../values/batch-builder.ts";
import { addImages, inspectObjects, loadObjectReader, type ObjectReader, withJson } from "./objects.ts";

const DEAD_LETTER_VERSION = "1";

interface Letter {
  readonly kind: RowKind;
  readonly object: Record<string, unknown>;
  /** The run and the input that the rejected row came from. */
  readonly source: string;
  /** The row's line or row number in that input, if recorded. */
  readonly number?: number;
}

type ReadLetter = Letter & TextRecord;

/** The runner's file of rejected rows. The two halves of an update are on two lines, and must stay in one batch. */
export const deadLetterInput: InputFormat = {
  async inspect(input, options, { target, hidesTarget } = {}) {
    if ((target || hidesTarget) && !input.isReadOnce) await requireOneTarget(input, options);
    return inspectObjects(input, options, (json) => readLetter(json).object);
  },

  async createDecoder(options, table) {
    const readerFor = await loadObjectReader(options, table);
    return {
      async *read(input, from) {
        const reader = readerFor(input);
        /** An `UPDATE_BEFORE` that waits for the next line. If its chunk ends first, the position stays before it. */
        let held: { readonly letter: ReadLetter; position?: InputPosition } | undefined;
        let end: InputPosition | undefined;
        for await (const chunk of readRecords(input, options, lineRules(options), from)) {
          const batch = new BatchBuilder(input);
          for (const record of chunk.records) {
            const { text, line } = record;
            if (text.trim() === "") continue;
            const before = held?.letter;
            held = undefined;
            const { bad } = withJson(text, (json) => {
              const letter = { ...readLetter(json), ...record };
              const isPair = before !== undefined && areHalves(before, letter);
              if (before && !isPair) addLoneHalf(batch, before, reader);
              if (letter.kind === "UPDATE_BEFORE") held = { letter };
              else addImages(batch, isPair ? [before, letter] : [letter], reader, true);
            });
            if (bad && before) addLoneHalf(batch, before, reader);
            if (bad) batch.add(line, bad);
          }
          if (held) held.position ??= chunk.positionBefore(held.letter);
          end = chunk.end;
          yield batch.finish(held?.position ?? end);
        }
        if (!held || !end) return;
        const last = new BatchBuilder(input);
        addLoneHalf(last, held.letter, reader);
        yield last.finish(end);
      },
    };
  },
};

/**
 * Several loads can append to one file. A replay would write all their rows to one table, and an earlier run's rows
 * would overwrite what a later run has stored.
 */
async function requireOneTarget(input: Input, options: ReadOptions): Promise<void> {
  const first = new Map<string, unknown>();
  for await (const { records } of readRecords(input, options, lineRules(options))) {
    for (const { text, line } of records) {
      const { table, stage, run } = withJson(text, (json) => (isJsonObject(json) ? json : undefined)).value ?? {};
      for (const [key, value] of Object.entries({
        table,
        stage: / sink /.test(String(stage)) ? stage : undefined,
        run,
      })) {
        const known = first.get(key) ?? value;
        first.set(key, known);
        if (value === undefined || value === known) continue;
        const message = `Line ${line} of "${input.name}" has the ${key} ${jsonToText(value)}, and earlier lines have ${jsonToText(known)}.`;
        const rest = key === "run" ? "only the runs whose rows are still current" : "each part into its own target";
        throw optionError(input.option, message, `Split the file by "${key}", and load ${rest}.`);
      }
    }
  }
}

/** Throws `ValueError`. */
function readLetter(json: unknown): Letter {
  if (!isJsonObject(json) || String(json.version) !== DEAD_LETTER_VERSION) {
    throw new ValueError(`expected a dead letter of format version ${DEAD_LETTER_VERSION}`);
  }
  const kind = ROW_KINDS.find((known) => known === json.kind);
  if (!kind) throw new ValueError(`its "kind" is not one of ${ROW_KINDS.join(", ")}`);
  if (!isJsonObject(json.row)) throw new ValueError('it has no "row" yet: write one from its "text"');
  if (json.expires === true) {
    const advice = 'copy it from its source again, or remove "expires" and give the sink a TTL';
    throw new ValueError(`the row had a TTL, which this file does not hold; ${advice}`);
  }
  const origin = isJsonObject(json.origin) ? json.origin : {};
  const number = origin.line ?? origin.row;
  const source = jsonToText([json.run ?? null, origin.source ?? null]);
  return { kind, object: json.row, source, number: number === undefined ? undefined : Number(String(number)) };
}

/** Two adjacent lines may belong to different updates. Pairing such lines would delete a live row. */
function areHalves(before: Letter, after: Letter): boolean {
  const distance = (after.number ?? 0) - (before.number ?? 0);
  return after.kind === "UPDATE_AFTER" && after.source === before.source && (distance === 0 || distance === 1);
}

function addLoneHalf(batch: BatchBuilder, { line, kind, object, text }: ReadLetter, reader: ObjectReader): void {
  const row = reader.read(object);
  const content = "reason" in row ? { text } : { values: { fields: reader.columns, row } };
  batch.add(line, { reason: "the UPDATE_AFTER of this update is not on the next line", ...content }, kind);
}
