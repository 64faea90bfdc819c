/** A decimal's digits as Java and Parquet store them: big-endian two's complement. */
export function unscaledFromBytes(bytes: Uint8Array): bigint {
  return BigInt.asIntN(8 * bytes.length, BigInt(`0x0${Buffer.from(bytes).toString("hex")}`));
}
