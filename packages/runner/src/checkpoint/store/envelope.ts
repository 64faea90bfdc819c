// Every file in the state directory has this form: a format version, a checksum, and the content under the key "run".
import { isRecord } from "@outfall/connector-api/values";
import { digest } from "./digest.ts";

export function encodeState(version: number, run: object): string {
  return `${JSON.stringify({ version, sha256: digest(run), run })}\n`;
}

/** Returns the content, or a clause that says why it cannot be used. */
export function decodeState<Content>(version: number, text: string): Content | string {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    return "is damaged: it is cut short or not JSON";
  }
  if (!isRecord(file) || typeof file.version !== "number") return "is damaged: it has no format version";
  if (file.version !== version) {
    return `has format version ${file.version}, and this release of Outfall reads version ${version}`;
  }
  if (!isRecord(file.run) || file.sha256 !== digest(file.run)) return "is damaged: its checksum does not match";
  return file.run as Content;
}
