import { randomUUID } from "node:crypto";
import { messageOf, optionError } from "@outfall/connector-api";
import { NANOS_PER_MILLI } from "@outfall/connector-api/values";
import { compilePattern } from "@outfall/formats";
import { isHidden } from "../storage/listing.ts";
import { MANIFEST_PREFIX, UNFINISHED_PREFIX } from "../storage/marks.ts";
import type { FileSinkOptions } from "./config.ts";

const TRANSACTION = "${transactionId}";
/** Leaves room for the transaction's id and the extension in a name of 255 bytes. */
const LONGEST_CUSTOM_NAME = 150;

export interface Owner {
  readonly runId: string;
  readonly targetId: string;
}

export function stagingName({ runId, targetId }: Owner): string {
  return `_staging-${runId}-${targetId}`;
}

export function unfinishedName({ runId, targetId }: Owner): string {
  return `${UNFINISHED_PREFIX}${runId}-${targetId}`;
}

export function manifestName({ runId, targetId }: Owner, checkpoint: number): string {
  return `${MANIFEST_PREFIX}${runId}-${targetId}-${pad(checkpoint)}.json`;
}

/** Unique for each file. The ids of one writer's files sort in the order in which the rows were written. */
export function transactionId(owner: Owner, checkpoint: number, writer: number, file: number): string {
  return `${transactionPrefix(owner)}${pad(checkpoint)}_${writer}_${pad(file)}`;
}

/**
 * An upload needs its name before the checkpoint's number is known. So its id has the writer's start time instead,
 * and a random part in case two attempts read the same time.
 */
export function uploadIds(owner: Owner, writer: number): () => string {
  const [start, attempt] = [Date.now(), randomUUID().slice(0, 8)];
  let file = 0;
  return () => `${transactionId(owner, start, writer, file++)}_${attempt}`;
}

export function transactionPrefix({ runId, targetId }: Owner): string {
  return `T_${runId}_${targetId}_`;
}

export function hasTransactionId(name: string): boolean {
  return /T_[^/]+_\d{6,}_\d+_\d{6,}[^/]*$/.test(name);
}

function pad(number: number): string {
  return String(number).padStart(6, "0");
}

/** Returns the function that names a published file. Throws `OptionsError`. */
export async function fileNamer(options: FileSinkOptions): Promise<(transaction: string, extension: string) => string> {
  const written = options.custom_filename ? options.file_name_expression : TRANSACTION;
  const expression = written.includes(TRANSACTION) ? written : `${TRANSACTION}_${written}`;
  const formatNow = expression.includes("${now}") ? await loadTimeFormat(options.filename_time_format) : () => "";
  const fill = (transaction: string): string =>
    expression.replace(/\$\{(transactionId|now|uuid)\}/g, (_, name) =>
      name === "now" ? formatNow() : name === "uuid" ? randomUUID() : transaction,
    );
  if (isHidden(fill("T")) || Buffer.byteLength(fill("T")) > LONGEST_CUSTOM_NAME) {
    const suggestion = `Use at most ${LONGEST_CUSTOM_NAME} bytes, and do not start with _ or a dot.`;
    throw optionError("file_name_expression", "The file name is too long, or is a hidden name.", suggestion);
  }
  const custom = options.filename_extension?.replace(/^\./, "");
  return (transaction, extension) =>
    `${fill(transaction)}.${custom ? extension.replace(/^[^.]+/, () => custom) : extension}`;
}

async function loadTimeFormat(written: string): Promise<() => string> {
  try {
    const pattern = await compilePattern("timestamp", written);
    pattern.format(0n);
    return () => pattern.format(BigInt(Date.now()) * NANOS_PER_MILLI);
  } catch (error) {
    throw optionError("filename_time_format", `Invalid pattern: ${messageOf(error)}.`, "Write it like yyyy.MM.dd.");
  }
}
