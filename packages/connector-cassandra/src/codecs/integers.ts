/** An unsigned "vint" of up to 64 bits. The first byte starts with a 1 bit for each byte that follows. */
export function encodeVint(value: bigint): Buffer {
  const following = Math.min(8, Math.floor((value.toString(2).length - 1) / 7));
  const marked = (BigInt((0xff00 >> following) & 0xff) << BigInt(8 * following)) | value;
  return Buffer.from(marked.toString(16).padStart(2 * (following + 1), "0"), "hex");
}

export function decodeVint(buffer: Buffer, start: number): { value: bigint; end: number } {
  const first = buffer.readUInt8(start);
  const following = Math.clz32(~(first << 24));
  const end = start + 1 + following;
  const high = BigInt(first & (0xff >> following)) << BigInt(8 * following);
  return { value: high | BigInt(`0x0${buffer.toString("hex", start + 1, end)}`), end };
}
