import type { Json, Split } from "@outfall/connector-api";
import { digest } from "../../checkpoint/store/digest.ts";
import { fingerprintOf } from "../../checkpoint/store/fingerprint.ts";
import { StateFile } from "../../checkpoint/store/state-file.ts";
import type { SavedIdentities } from "../../model/checkpoint.ts";
import type { TableComparison } from "../../model/report.ts";
import type { LoadedJob } from "../loaded-job.ts";

// These types are a stored format. A new optional field keeps the version. Any other change needs a new version, a
// migration, and a fixture in the tests.
const VERIFICATION_VERSION = 1;

export interface SavedVerification {
  /** In milliseconds since 1970. */
  readonly startedAt: number;
  readonly identities: readonly SavedIdentities[];
  readonly tables: readonly TableProgress[];
}

export interface TableProgress {
  /** The counts up to the positions of the splits. */
  readonly counts: TableComparison;
  /** The splits that are not completely compared. */
  splits: OpenComparison[];
}

export interface OpenComparison extends Split {
  position?: Json;
}

export interface ComparisonMode {
  readonly repair: boolean;
  readonly deleteExtra: boolean;
  readonly share: number;
}

const COUNTS = ["read", "missing", "differing", "extra", "changing", "repaired"] as const;

export function noRowsCompared(table = ""): TableComparison {
  return { table, read: 0, missing: 0, differing: 0, extra: 0, changing: 0, repaired: 0 };
}

export function addCounts(sum: TableComparison, more: TableComparison): TableComparison {
  for (const count of COUNTS) sum[count] += more[count];
  return sum;
}

/** The name depends on the options and the mode, so a changed job never continues the old job's verification. */
export async function progressFile(job: LoadedJob, mode: ComparisonMode): Promise<StateFile<SavedVerification>> {
  const fingerprint = await fingerprintOf(job.outline.stages, job.tools.registry);
  return new StateFile(job.stateFolder, `verify-${digest([fingerprint, mode]).slice(0, 12)}`, VERIFICATION_VERSION);
}
