import { escapeControls } from "@outfall/connector-api";

/** Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Problem extends Location {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly suggestion: string;
}

/** The job cannot run as written. Nothing has been written to any target. */
export class InvalidJobError extends Error {
  override readonly name = "InvalidJobError";

  constructor(readonly problems: readonly Problem[]) {
    super(problems.map(formatProblem).join("\n"));
  }
}

/** For a problem after which the rest of the file cannot be understood. */
export function refuse(at: Location, message: string, suggestion: string): never {
  throw new InvalidJobError([{ ...at, severity: "error", message, suggestion }]);
}

/** Never shows the line itself, which may hold a secret. */
export function formatProblem({ file, line, column, severity, message, suggestion }: Problem): string {
  const place = line > 0 ? `${file}:${line}:${column}` : file;
  return `${escapeControls(`${place}: ${severity}: ${message}`)}\n  ${escapeControls(suggestion)}`;
}

/** Collects a job's problems, so that the user sees them all at once. */
export class Problems {
  // Keyed by text to drop duplicates, because a sink's block is checked once for each table.
  private readonly found = new Map<string, Problem>();

  constructor(private readonly strict = false) {}

  error(at: Location, message: string, suggestion: string): void {
    this.add({ ...at, severity: "error", message, suggestion });
  }

  warn(at: Location, message: string, suggestion: string): void {
    this.add({ ...at, severity: this.strict ? "error" : "warning", message, suggestion });
  }

  get hasErrors(): boolean {
    return [...this.found.values()].some((problem) => problem.severity === "error");
  }

  /** Returns the warnings in file order, or throws `InvalidJobError` if there is an error among them. */
  conclude(): Problem[] {
    const problems = [...this.found.values()].sort(
      (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column,
    );
    if (this.hasErrors) throw new InvalidJobError(problems);
    return problems;
  }

  private add(problem: Problem): void {
    this.found.set(formatProblem(problem), problem);
  }
}

/** The last sentence of a message about a SeaTunnel feature that Outfall lacks. */
export const COMPATIBILITY_PAGE = "See docs/reference/compatibility.md in Outfall's manual.";
