import type { RecordEncoder, RowBatch } from "@outfall/connector-api";
import { ValueError } from "@outfall/connector-api";
import { columnOf } from "@outfall/connector-api/bytes";
import { COMPRESSED_ENDINGS, loadCompressor } from "../compression/codecs.ts";
import { plainFields } from "../core/columns.ts";
import type { WriteOptions } from "../core/options.ts";
import type { OutputColumn, OutputFormat, Piece, Serializer } from "../core/output.ts";
import { linesOf, type WriteRow } from "../text/line-output.ts";
import type { Records } from "./reader.ts";

const FLUSH_BYTES = 256 * 1024;

export async function loadRecordEncoder(
  { format, options }: Records,
  columns: readonly OutputColumn[],
  codec: WriteOptions["compress_codec"] = "none",
): Promise<RecordEncoder & { readonly rowsOf: (batch: RowBatch) => WriteRow }> {
  const encoder = (await format.createEncoder?.(plainFields(columns), { options, codec })) as RecordEncoder;
  return Object.assign(encoder, {
    rowsOf(batch: RowBatch): WriteRow {
      const vectors = columns.map(({ index }) => columnOf(batch, index));
      return (out, index) => {
        const record = encoder.encode(vectors.map((vector) => vector.value(index)));
        if (typeof record !== "string") return out.bytes(record);
        if (!record.isWellFormed()) throw new ValueError("the text holds half of a surrogate pair");
        out.utf8(record);
      };
    },
  });
}

export async function recordOutput(
  source: Records,
  extension: string,
  { compress_codec: codec }: WriteOptions,
  columns: readonly OutputColumn[],
): Promise<OutputFormat<Piece<Buffer>>> {
  const [inner, outer] = source.format.isContainer ? [codec, "none" as const] : ["none" as const, codec];
  const encoder = await loadRecordEncoder(source, columns, inner);
  const compress = await loadCompressor(outer);
  const open = linesOf(encoder.rowsOf, "");

  function createSerializer(isPart = false): Serializer<Piece<Buffer>> {
    let head = isPart ? undefined : (encoder.head ?? Buffer.alloc(0));
    return {
      async serialize(pieces, isLast) {
        const count = pieces.reduce((sum, { rows }) => sum + rows, 0);
        if (count === 0 && !(isLast && head)) return Buffer.alloc(0);
        const records = Buffer.concat(pieces.map(({ encoded }) => encoded));
        const body = count > 0 && encoder.block ? await encoder.block(records, count) : records;
        const all = Buffer.concat(head ? [head, body] : [body]);
        head = undefined;
        return compress(all);
      },
    };
  }

  return {
    extension: extension + (COMPRESSED_ENDINGS[outer] ?? ""),
    flushBytes: FLUSH_BYTES,
    open(batch) {
      const encode = open(batch);
      return (indexes, onBadRow) => {
        const piece = encode(indexes, onBadRow);
        return { ...piece, encoded: piece };
      };
    },
    createSerializer,
    joiner: { head: () => createSerializer().serialize([], true), createPartSerializer: () => createSerializer(true) },
  };
}
