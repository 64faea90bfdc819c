import type { OptionPath } from "../errors/option-problem.ts";

/**
 * A file or folder that a plugin uses. The runner compares all places of a job, following symbolic links.
 * It refuses a job that would delete its own input or output, or read what it writes.
 */
export interface Place {
  /**
   * - `read`: the job's input, or a file that the plugin needs, such as a script
   * - `watch`: a folder in which files that appear later are read too
   * - `write`: a file to append to, or a folder in which files are created
   * - `delete`: a folder whose existing files are removed
   */
  readonly access: "read" | "watch" | "write" | "delete";
  /**
   * A relative path starts from the working directory. The file or folder need not exist.
   * A remote place is a URL such as `s3://bucket/folder`, and is compared as text.
   */
  readonly path: string;
  /** The option that messages about this place point to. */
  readonly option: OptionPath;
  /** For a folder: whether the plugin also uses a path below it, such as `["2026", "a.csv"]`. True by default. */
  reaches?(names: readonly string[]): boolean;
}
