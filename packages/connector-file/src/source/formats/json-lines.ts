import { isJsonObject, ROW_KINDS, type RowKind, ValueError } from "@outfall/connector-api";
import { optionError } from "../../options/option-error.ts";
import { loadCellReaders } from "../cells.ts";
import { type InputFormat, textColumns } from "../format.ts";
import { PieceBuilder } from "../piece-builder.ts";
import { findInLines, lineRules, ObjectReader, readLines, withJson } from "./objects.ts";
import { takesAllColumns } from "./placement.ts";

const DEAD_LETTER_VERSION = "1";
const MOST_ROWS_HELD = 10_000;

/** The rows that one line holds. Throws `ValueError`. */
type Unwrap = (json: unknown) => readonly { readonly object: unknown; readonly kind?: RowKind }[];

export const jsonLines: InputFormat = {
  ...objectLines((json) => (Array.isArray(json) ? json : [json]).map((object) => ({ object }))),
  recordRules: async (_file, options) => lineRules(options),
};

/** The runner's file of rejected rows. */
export const deadLetters = objectLines((letter) => {
  if (!isJsonObject(letter) || String(letter.version) !== DEAD_LETTER_VERSION) {
    throw new ValueError(`expected a dead letter of format version ${DEAD_LETTER_VERSION}`);
  }
  const kind = ROW_KINDS.find((known) => known === letter.kind);
  if (!kind) throw new ValueError(`its "kind" is none of ${ROW_KINDS.join(", ")}`);
  if (!isJsonObject(letter.row)) throw new ValueError('it has no "row" yet: write one from its "text"');
  return [{ object: letter.row, kind }];
});

function objectLines(unwrap: Unwrap): InputFormat {
  return {
    async inspect(file, options) {
      if (options.schema) return options.schema.columns;
      const pick = (json: unknown): Record<string, unknown> | undefined =>
        unwrap(json)
          .map(({ object }) => object)
          .find(isJsonObject);
      const { found, firstMisfit } = await findInLines(file, options, pick);
      if (!firstMisfit) return found && textColumns(Object.keys(found));
      throw optionError(
        "path",
        `"${file.path}" does not start with a row: ${firstMisfit.reason}.`,
        "Correct the file.",
      );
    },

    async createDecoder(options, { columns }) {
      const cellReaders = await loadCellReaders(options);
      const readers = columns.map(({ type }) => cellReaders.fromJson(type));
      return {
        async *read(file, from, to) {
          const reader = new ObjectReader(columns, readers, file, cellReaders, takesAllColumns(options));
          let piece = new PieceBuilder(file);
          let isInUpdate = false;
          let last = from;
          for await (const { texts, lines, end } of readLines(file, options, from, to)) {
            for (const [index, text] of texts.entries()) {
              const line = lines[index] as number;
              if (text.trim() !== "") isInUpdate = false;
              const misfit = withJson(text, (json) => {
                for (const { object, kind } of unwrap(json)) {
                  piece.add(line, reader.read(object), kind);
                  isInUpdate = kind === "UPDATE_BEFORE";
                }
              });
              if (misfit) piece.add(line, misfit);
            }
            last = end;
            // The two halves of an update are on two lines, and belong in one batch.
            if (isInUpdate && piece.size < MOST_ROWS_HELD) continue;
            yield piece.finish(end);
            piece = new PieceBuilder(file);
          }
          if (last && piece.size > 0) yield piece.finish(last);
        },
      };
    },
  };
}
