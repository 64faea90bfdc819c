import {
  type Column,
  indexOfName,
  type OptionPath,
  type OptionProblem,
  OptionsError,
  suggestChoice,
  type Table,
  tableId,
} from "@outfall/connector-api";

export interface InputColumn extends Column {
  readonly index: number;
}

/** Finds the columns that options name. */
export class Input {
  readonly columns: readonly InputColumn[];
  /** Those that `find` was asked for, and that the table may get later or may have lost. */
  readonly absent: { readonly name: string; readonly problem: OptionProblem }[] = [];

  constructor(readonly table: Table) {
    this.columns = table.columns.map((column, index) => ({ ...column, index }));
  }

  /** Throws `OptionsError`. */
  require(name: string, path: OptionPath): InputColumn {
    const column = this.lookUp(name);
    if (!column) throw new OptionsError(this.problemOf(name, path));
    return column;
  }

  /** Like `require`, except that a table whose schema can change may lack the column for now. */
  find(name: string, path: OptionPath): InputColumn | undefined {
    if (!this.table.evolves || this.lookUp(name)) return this.require(name, path);
    this.absent.push({ name, problem: this.problemOf(name, path) });
    return undefined;
  }

  private get names(): string[] {
    return this.columns.map(({ name }) => name);
  }

  private lookUp(name: string): InputColumn | undefined {
    return this.columns[indexOfName(name, this.names)];
  }

  private problemOf(name: string, path: OptionPath): OptionProblem {
    const id = tableId(this.table);
    const message = `${id ? `The table ${id}` : "The input"} has no column "${name}".`;
    return { path, message, suggestion: suggestChoice(name, this.names) };
  }
}
