// Turns s3://BUCKET/KEY into a bucket and a path. What the path's name says about the format is as for a local file.
import { type CommandLine, type EndpointRequest, OptionsError, optionError } from "@outfall/connector-api";
import { parseOptions } from "@outfall/connector-api/options";
import type { StorageFactory } from "@outfall/file-base";
import { connectionOptions } from "./config.ts";
import { s3Storage } from "./s3-storage.ts";

const URL_PARTS = /^s3a?:\/\/([^/]+)(\/.*)?$/is;
const KEY_OPTIONS = ["access_key", "secret_key", "access_secret", "session_token"];

export function s3CommandLine(forFiles: (storage: StorageFactory<unknown>) => CommandLine, usage: string): CommandLine {
  const { aliases, commonOptions } = forFiles(() => {
    throw new Error("Only `resolve` needs a storage.");
  });
  return {
    usage,
    aliases: { ...aliases, endpoint: "fs.s3a.endpoint" },
    commonOptions: ["fs.s3a.endpoint", "region", "profile", "anonymous", ...commonOptions],
    async resolve(request) {
      const { bucket, paths } = parseUrls(request);
      refuseKeys(request);
      const { options: connection, errors } = parseOptions(connectionOptions, { ...request.given, bucket });
      if (!connection) throw new OptionsError(...errors);
      const endpoint = await forFiles((path) => s3Storage(path, connection)).resolve({ ...request, locations: paths });
      return { ...endpoint, options: { ...endpoint.options, bucket } };
    },
  };
}

/** As in the AWS command line, a key is taken as it is typed: "%20" is not a space, and "?" is a wildcard. */
function parseUrls({ locations }: EndpointRequest): { bucket: string; paths: string[] } {
  const parts = locations.map((location) => URL_PARTS.exec(location));
  const [bucket, other] = new Set(parts.map((match) => match?.[1]));
  if (!bucket || parts.includes(null))
    throw optionError("bucket", "The URL has no bucket.", "Write it as s3://BUCKET/KEY.");
  if (other) throw optionError("bucket", "One command cannot read from two buckets.", "Use two commands.");
  return { bucket, paths: parts.map((match) => match?.[2] ?? "/") };
}

/** `resolve` must list the bucket, and is not told the values of secrets. */
function refuseKeys({ given }: EndpointRequest): void {
  const option = KEY_OPTIONS.find((name) => given[name] !== undefined);
  if (!option) return;
  const suggestion = "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or name a profile with profile=NAME.";
  throw optionError(option, `"${option}" is only for job files.`, suggestion);
}
