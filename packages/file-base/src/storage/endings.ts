import { posix } from "node:path";
import type { Compression } from "@outfall/formats";

export interface Packing {
  readonly archive?: "zip" | "tar";
  readonly compression?: Compression;
}

/** What a file's name says about how it is packed, and the name without those endings. */
export function packingOf(name: string): Packing & { readonly innerName: string } {
  const spelledOut = name.replace(/\.t(gz|zst|bz2)$/i, ".tar.$1");
  const [, innerName = "", archive, codec] = /^(.*?)(?:\.(zip|tar))?(?:\.(gz|zstd?|bz2))?$/is.exec(spelledOut) ?? [];
  return { innerName, archive: archive?.toLowerCase() as Packing["archive"], compression: compressionNamed(codec) };
}

/** For a file ending or the value of an option. */
export function compressionNamed(name = ""): Compression | undefined {
  return /gz/i.test(name) ? "gzip" : /zst/i.test(name) ? "zstd" : /bz/i.test(name) ? "bzip2" : undefined;
}

/** The ending that shows the format, in lower case. */
export function endingOf(name: string): string {
  return posix.extname(packingOf(name).innerName).toLowerCase();
}
