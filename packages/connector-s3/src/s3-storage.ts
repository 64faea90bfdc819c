import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2Output,
  PutObjectCommand,
} from "@aws-sdk/client-s3";
import { ConnectorError, optionError } from "@outfall/connector-api";
import { unlessMissing } from "@outfall/connector-api/fs";
import type { Entry, FileVersion, Storage } from "@outfall/file-base";
import { openBucket } from "./bucket.ts";
import type { ConnectionOptions } from "./config.ts";
import { explain } from "./errors.ts";
import { ObjectReader } from "./object-reader.ts";
import { uploadsIn } from "./uploads.ts";

/** Each listing is a request that costs money. */
const POLL_MS = 5000;
/** Old Hadoop versions mark a folder with an empty object whose name ends like this. */
const FOLDER_MARKER = "_$folder$";

type Options = ConnectionOptions & { readonly part_size?: number };

/** The object with the key `path`, or the objects below that folder. A folder exists if a key starts with it. */
export function s3Storage(path: string, options: Options): Storage {
  const bucket = openBucket(options);
  const { client, name: Bucket } = bucket;
  const root = path.replace(/^\.?(\/+|$)/, "").replace(/\/+$/, "");
  const keyOf = (name: string): string => (root && name ? `${root}/${name}` : root + name);
  const folderOf = (name: string): string => keyOf(name) && `${keyOf(name)}/`;
  const urlOf = (name: string): string => `${bucket.server ?? "s3:/"}/${Bucket}/${keyOf(name)}`;
  /** A listing tells each object's version. The next `stat` takes it from here, which saves a request for each object. */
  const listed = new Map<string, FileVersion>();

  function listPage(Prefix: string, more: object): Promise<ListObjectsV2Output> {
    return client.send(new ListObjectsV2Command({ Bucket, Prefix, ...more })).catch(explain(bucket, "list", Prefix));
  }

  async function list(directory: string): Promise<Entry[]> {
    const prefix = folderOf(directory);
    const entries: Entry[] = [];
    if (directory === "") listed.clear();
    let page: ListObjectsV2Output | undefined;
    do {
      page = await listPage(prefix, { Delimiter: "/", ContinuationToken: page?.NextContinuationToken });
      for (const { Key = "", ETag = "", Size = 0 } of page.Contents ?? []) {
        if (Size === 0 && (Key === prefix || Key.endsWith(FOLDER_MARKER))) continue;
        entries.push({ name: nameIn(prefix, Key), isDirectory: false });
        listed.set(Key, { stamp: ETag, bytes: Size });
      }
      for (const { Prefix = "" } of page.CommonPrefixes ?? [])
        entries.push({ name: nameIn(prefix, Prefix.slice(0, -1)), isDirectory: true });
    } while (page.IsTruncated);
    return entries;
  }

  function nameIn(prefix: string, key: string): string {
    if (key.length > prefix.length) return key.slice(prefix.length);
    throw new ConnectorError(
      `"s3://${Bucket}/${prefix}" has a file or folder with an empty name. Rename or delete it.`,
    );
  }

  async function stat(name: string): Promise<FileVersion> {
    const Key = keyOf(name);
    const known = listed.get(Key);
    listed.delete(Key);
    if (known) return known;
    const head = await client.send(new HeadObjectCommand({ Bucket, Key })).catch(explain(bucket, "read", Key));
    return { stamp: head.ETag as string, bytes: head.ContentLength as number };
  }

  async function rootKind(): Promise<"file" | "directory" | "missing"> {
    if (root && !path.endsWith("/") && (await unlessMissing(stat("")))) return "file";
    const { Contents = [] } = await listPage(folderOf(""), { MaxKeys: 1 });
    return Contents.length > 0 || !root ? "directory" : "missing";
  }

  return {
    location: urlOf(""),
    pathOf: (name) => `s3://${Bucket}/${keyOf(name)}`,
    urlOf,
    pollMs: POLL_MS,
    rootKind,
    list,
    stat,
    open: async (name, version, mayGrow) => new ObjectReader(bucket, keyOf(name), version, mayGrow),
    readText: (name) =>
      client
        .send(new GetObjectCommand({ Bucket, Key: keyOf(name) }))
        .then(({ Body }) => Body?.transformToString() ?? "")
        .catch(explain(bucket, "read", keyOf(name))),
    async checkTarget(willDeleteData) {
      if (willDeleteData && !root)
        throw optionError("path", `DROP_DATA would empty the whole bucket "${Bucket}".`, "Name a folder in it.");
      const kind = await rootKind();
      if (kind === "file") throw optionError("path", `"${path}" is an object.`, "Name a folder for the output files.");
      return kind === "directory";
    },
    uploads: uploadsIn(bucket, folderOf(""), options.part_size ?? Infinity),
    async writeText(name, Body) {
      const Key = keyOf(name);
      await client.send(new PutObjectCommand({ Bucket, Key, Body })).catch(explain(bucket, "write", Key));
    },
    async delete(name) {
      const Key = keyOf(name);
      listed.delete(Key);
      await client.send(new DeleteObjectCommand({ Bucket, Key })).catch(explain(bucket, "delete", Key));
    },
  };
}
