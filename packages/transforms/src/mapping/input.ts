import type { Column, OptionPath, OptionProblem, Table } from "@outfall/connector-api";
import { OptionsError, tableId } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import { indexOfName } from "@outfall/connector-api/values";

export interface InputColumn extends Column {
  readonly index: number;
}

/** Looks up the input columns that the options refer to. */
export class Input {
  readonly columns: readonly InputColumn[];
  /** The columns that `find` did not find. A schema change may add them later, or may have dropped them. */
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
