import { type Address, connect } from "./client.ts";

export type Times = number | null | Times[];

const LIST_CODE = 0x20;

// biome-ignore lint/suspicious/noExplicitAny: the driver ships no types for its internals
type Internal = any;

/** The first page of a query, with each cell as the hexadecimal text of its bytes. */
export function selectBytes(address: Address, query: string): Promise<(string | null)[][]> {
  return selectWith(address, query, (bytes) => bytes.toString("hex"));
}

/**
 * For a query that selects only `writetime` and `ttl`. For a collection or a user type, these functions return
 * lists that contain nulls. Both the driver's decoder and the server's JSON output fail on such lists.
 */
export function selectTimes(address: Address, query: string): Promise<Times[][]> {
  return selectWith(address, query, (bytes, code) => (code === LIST_CODE ? readList(bytes) : readNumber(bytes)));
}

async function selectWith<T>(
  address: Address,
  query: string,
  decode: (bytes: Buffer, typeCode: number) => T,
): Promise<(T | null)[][]> {
  const client = await connect(address, { isMetadataSyncEnabled: false });
  // The driver's rows are objects, which cannot hold a column named `__proto__`.
  const cells: (T | null)[] = [];
  try {
    for (const { encoder } of client.hosts.values().flatMap((host: Internal) => host.pool.connections)) {
      encoder.decode = (bytes: Buffer | null, { code }: Internal) => cells.push(bytes && decode(bytes, code));
    }
    const { rows, columns } = await client.execute(query);
    return rows.map((_, index) => cells.slice(index * columns.length, (index + 1) * columns.length));
  } finally {
    await client.shutdown();
  }
}

function readList(bytes: Buffer): Times[] {
  const times: Times[] = [];
  for (let at = 4; at < bytes.length; ) {
    const length = bytes.readInt32BE(at);
    const end = at + 4 + Math.max(0, length);
    times.push(length < 0 ? null : readNumber(bytes.subarray(at + 4, end)));
    at = end;
  }
  return times;
}

function readNumber(bytes: Buffer): number {
  return bytes.length === 4 ? bytes.readInt32BE() : Number(bytes.readBigInt64BE());
}
