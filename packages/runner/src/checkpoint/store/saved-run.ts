import { isRecord } from "@outfall/connector-api/values";
import type { SavedCheckpoint, SavedIdentities } from "../../model/checkpoint.ts";
import type { Counts } from "../../model/report.ts";
import { digest } from "./digest.ts";
import type { Fingerprint } from "./fingerprint.ts";

// These types are a stored format. A new optional field keeps the version. Any other change needs a new version, a
// migration, and a fixture in the tests.
const FORMAT_VERSION = 1;

export type SavedRun = UnfinishedRun | FinishedRun;

export interface UnfinishedRun {
  readonly runId: string;
  readonly fingerprint: Fingerprint;
  /** `stopped`: no row was written after the checkpoint. `running`: some may have been. */
  readonly status: "running" | "stopped";
  /** Absolute. */
  readonly deadLetterPath?: string;
  readonly checkpoint: SavedCheckpoint;
  readonly identities?: readonly SavedIdentities[];
}

export interface FinishedRun {
  readonly runId: string;
  readonly fingerprint: Fingerprint;
  readonly status: "finished";
  readonly counts: Counts;
  readonly identities?: readonly SavedIdentities[];
}

export function encodeRun(run: SavedRun): string {
  return `${JSON.stringify({ version: FORMAT_VERSION, sha256: digest(run), run })}\n`;
}

/** Returns the run, or a clause that says why it cannot be used. */
export function decodeRun(text: string): SavedRun | string {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    return "is damaged: it is cut short or not JSON";
  }
  if (!isRecord(file) || typeof file.version !== "number") return "is damaged: it has no format version";
  if (file.version !== FORMAT_VERSION) {
    return `has format version ${file.version}, and this release of Outfall reads version ${FORMAT_VERSION}`;
  }
  if (!isRecord(file.run) || file.sha256 !== digest(file.run)) return "is damaged: its checksum does not match";
  return file.run as unknown as SavedRun;
}
