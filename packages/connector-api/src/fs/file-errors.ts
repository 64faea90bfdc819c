import { ConnectorError } from "../errors/errors.ts";

const FREE_SPACE = "Free some space, or choose another folder.";
const PERMISSIONS = "Check its owner and permissions, and those of its folder.";

const EXPLANATIONS: Readonly<Record<string, readonly [reason: string, advice: string]>> = {
  ENOSPC: ["the disk is full", FREE_SPACE],
  EDQUOT: ["the disk quota is used up", FREE_SPACE],
  EFBIG: ["the file has reached the largest size allowed", "Raise the limit (ulimit -f), or choose another disk."],
  EROFS: ["the file system is read-only", "Choose another folder."],
  EACCES: ["permission is denied", PERMISSIONS],
  EPERM: ["permission is denied", PERMISSIONS],
  ENOENT: ["it does not exist, or is a link to something that does not exist", "Check the path."],
  ENOTDIR: ["a part of its path is a file, not a folder", "Check the path."],
  EISDIR: ["it is a folder, not a file", "Check the path."],
  ELOOP: ["its symbolic links form a loop", "Check the path."],
  ENAMETOOLONG: ["its name is too long", "Use a shorter path."],
  EMFILE: ["the process has too many open files", "Raise the limit (ulimit -n)."],
};

/**
 * Turns a file system error into a `ConnectorError` that names the file, the cause and what to do.
 * Returns any other error unchanged. Pass `path` for errors that have none, such as those from a write.
 */
export function explainFileError(cause: unknown, path?: string): unknown {
  if (!(cause instanceof Error) || !("syscall" in cause)) return cause;
  const { code = "", path: named = path } = cause as NodeJS.ErrnoException;
  const [reason, advice] = EXPLANATIONS[code] ?? [];
  if (!reason || (named === undefined && advice !== FREE_SPACE)) return cause;
  const subject = named === undefined ? "A file" : `"${path ?? named}"`;
  return new ConnectorError(`${subject} cannot be used: ${reason}. ${advice}`, { cause });
}
