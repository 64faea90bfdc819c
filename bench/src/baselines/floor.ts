// Measures the time that the server needs when the client does almost no work. Every request is encoded in advance, and
// then only written to a socket. The requests are the largest that cause no batch warning, and have no write times.
import { once } from "node:events";
import { connect } from "node:net";
import type { ColumnType } from "../datasets.ts";
import { insertStatement, readInput, readRows } from "./input.ts";

const IN_FLIGHT = 128;
const PARTITIONS_PER_REQUEST = 10;
/** For a batch within one partition. The server does not limit the size of such a batch. */
const ROWS_PER_REQUEST = 100;
const ROWS_GROUPED = 100_000;

// Version 4 of the native protocol.
const HEADER_BYTES = 9;
const OPCODES = { error: 0, startup: 1, prepare: 9, batch: 13, login: 15 };
const UNLOGGED = 1;
const PREPARED = 1;
const LOCAL_ONE = 10;

function fixed(length: number, write: (bytes: Buffer) => void): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  write(bytes);
  return bytes;
}

const short = (number: number): Buffer => fixed(2, (bytes) => bytes.writeInt16BE(number));
const int = (number: number): Buffer => fixed(4, (bytes) => bytes.writeInt32BE(number));
const sized = (bytes: Buffer, length = int): Buffer[] => [length(bytes.length), bytes];
const ENCODERS: Partial<Record<ColumnType, (text: string) => Buffer>> = {
  bigint: (text) => fixed(8, (bytes) => bytes.writeBigInt64BE(BigInt(text))),
  int: (text) => int(Number(text)),
  double: (text) => fixed(8, (bytes) => bytes.writeDoubleBE(Number(text))),
  text: (text) => Buffer.from(text),
};

function frameOf(opcode: number, parts: readonly Buffer[]): Buffer {
  return Buffer.concat([Buffer.of(4, 0, 0, 0, opcode), ...sized(Buffer.concat(parts))]);
}

const input = readInput();
const { host, username, password } = input.connection;
const [address, port] = host.split(":");
const socket = connect({ host: address, port: Number(port), noDelay: true });
const chunks: AsyncIterator<Buffer> = socket[Symbol.asyncIterator]();

/** Resolves with the body of the last answer, after all answers have arrived. */
async function send(frames: readonly Buffer[]): Promise<Buffer> {
  const free = Array.from({ length: IN_FLIGHT }, (_, stream) => stream);
  let unread: Buffer = Buffer.alloc(0);
  let body = unread;
  for (let sent = 0; sent < frames.length || free.length < IN_FLIGHT; ) {
    const next = frames.slice(sent, sent + free.length);
    for (const frame of next) frame.writeInt16BE(free.pop() as number, 2);
    sent += next.length;
    socket.write(Buffer.concat(next));

    unread = Buffer.concat([unread, (await chunks.next()).value]);
    while (unread.length >= HEADER_BYTES && unread.length >= HEADER_BYTES + unread.readInt32BE(5)) {
      body = unread.subarray(HEADER_BYTES, HEADER_BYTES + unread.readInt32BE(5));
      if (unread[4] === OPCODES.error) throw new Error(`The server refuses a request: ${body.subarray(6)}`);
      free.push(unread.readInt16BE(2));
      unread = unread.subarray(HEADER_BYTES + body.length);
    }
  }
  return body;
}

function* requestsOf(rows: readonly string[][]): Generator<string[][]> {
  const partitions = new Map<string | undefined, string[][]>();
  for (const row of rows) partitions.set(row[0], [...(partitions.get(row[0]) ?? []), row]);
  const [groups, size] =
    input.key.length === 1 ? [[rows], PARTITIONS_PER_REQUEST] : [partitions.values(), ROWS_PER_REQUEST];
  for (const group of groups)
    for (let start = 0; start < group.length; start += size) yield group.slice(start, start + size);
}

const version = ["CQL_VERSION", "3.0.0"].flatMap((text) => sized(Buffer.from(text), short));
await send([frameOf(OPCODES.startup, [short(1), ...version])]);
await send([frameOf(OPCODES.login, sized(Buffer.from(`\0${username}\0${password}`)))]);
const prepared = await send([frameOf(OPCODES.prepare, sized(Buffer.from(insertStatement(input))))]);

const encoders = Object.values(input.columns).map((type) => ENCODERS[type] as (text: string) => Buffer);
const id = prepared.subarray(6, 6 + prepared.readInt16BE(4));
const head = Buffer.concat([Buffer.of(PREPARED), ...sized(id, short), short(encoders.length)]);
const frames: Buffer[] = [];
for await (const rows of readRows(input, ROWS_GROUPED)) {
  for (const request of requestsOf(rows)) {
    const parts = [Buffer.of(UNLOGGED), short(request.length)];
    for (const row of request) parts.push(head, ...encoders.flatMap((encode, i) => sized(encode(row[i] as string))));
    frames.push(frameOf(OPCODES.batch, [...parts, short(LOCAL_ONE), Buffer.of(0)]));
  }
}

const { user, system } = process.cpuUsage();
console.log((user + system) / 1e6);
await once(process.stdin.resume(), "end");
await send(frames);
socket.destroy();
