// A file at a URL is read like standard input: once, from its start.

import { randomUUID } from "node:crypto";
import { type Context, defineOptions, defineSource, optionError, type z } from "@outfall/connector-api";
import {
  type FileSourceOptions,
  fileSourceMethods,
  fileSourceOptions,
  formatOptionsFor,
  type SourceStorage,
} from "@outfall/file-base";
import { fileReadShape, RewindableStream } from "@outfall/formats";
import { requestShape } from "./config.ts";
import { download } from "./download.ts";
import { shown } from "./request.ts";

const { compress_codec, archive_compress_codec } = fileSourceOptions.shape;
const httpFileOptions = defineOptions({ ...requestShape, ...fileReadShape, compress_codec, archive_compress_codec });

type HttpFileOptions = z.output<typeof httpFileOptions>;

/** Planning reads the start of a download, and the reader must get those bytes again. The key is the options. */
const downloads = new Map<string, { readonly stream: RewindableStream; readonly stamp: string; stop(): void }>();

export const httpFileSource = defineSource({
  name: "HttpFile",
  description: "Reads the file at a URL, in any format of LocalFile.",
  options: httpFileOptions,
  commandLine: {
    usage: "https://HOST/PATH of a file",
    aliases: { format: "file_format_type" },
    commonOptions: [],
    async resolve(request) {
      const [url = "", other] = request.locations;
      if (other || !URL.canParse(url))
        throw optionError("url", "The source must be one valid URL.", "Write it as https://HOST/PATH.");
      return { options: { url, ...(await formatOptionsFor(new URL(url).pathname, request)) }, isOrdered: true };
    },
  },
  plan(options, context) {
    const storage = urlStorage(options, context);
    context.keepOpen({ close: () => storage.stream?.close() });
    return fileSourceMethods(() => storage).plan(asFileOptions(options), context);
  },
  createReader: (options, context) =>
    fileSourceMethods(() => urlStorage(options, context)).createReader(asFileOptions(options), context),
});

function asFileOptions(options: HttpFileOptions): FileSourceOptions {
  return { ...fileSourceOptions.parse({}), ...options, path: shown(new URL(options.url)) };
}

function urlStorage(options: HttpFileOptions, { logger }: Context): SourceStorage {
  const [key, name] = [JSON.stringify(options), shown(new URL(options.url))];
  function current(): NonNullable<ReturnType<typeof downloads.get>> {
    const known = downloads.get(key);
    if (known) return known;
    const stopping = new AbortController();
    const stream = new RewindableStream(download(options, { logger, signal: stopping.signal }), name);
    // Each download has its own stamp, so a resumed run checks what it skips against the checkpoint's checksum.
    const started = { stream, stamp: randomUUID(), stop: () => stopping.abort() };
    downloads.set(key, started);
    return started;
  }
  const onlyStream = (): never => {
    throw new Error("A URL can be read only as a stream.");
  };
  return {
    location: name,
    pathOf: () => name,
    pollMs: 0,
    rootKind: async () => "stream",
    stat: async () => ({ stamp: current().stamp, bytes: Infinity }),
    list: onlyStream,
    open: onlyStream,
    readText: onlyStream,
    stream: {
      open: () => current().stream,
      close() {
        downloads.get(key)?.stop();
        downloads.delete(key);
      },
    },
  };
}
