import { defineSink, type Table, tableId } from "@outfall/connector-api";
import { checkCatalog } from "./catalog-rules.ts";
import { type AssertOptions, assertOptions, rulesFor } from "./config.ts";
import { type BatchCheck, compileFieldRules } from "./field-rules.ts";
import { checkTotals } from "./row-rules.ts";

export const assertSink = defineSink({
  name: "Assert",
  description: "Checks rows and their tables against rules, and fails the job if a rule is broken. Stores nothing.",
  options: assertOptions,
  contract: {
    model: "append",
    delivery: "idempotent",
    primaryKey: "ignored",
    rowKinds: { INSERT: "write", UPDATE_BEFORE: "write", UPDATE_AFTER: "write", DELETE: "write" },
    schemaChanges: "apply",
  },
  plan(options, { table, sourceName, resuming }) {
    // The rules describe the table at the start of the run. Schema changes may have altered the table since then.
    if (resuming && table.evolves) return {};
    for (const { catalog_table_rule: rule } of rulesFor(options, tableId(table)))
      if (rule) checkCatalog(rule, table, sourceName);
    fieldCheck(options, table);
    return {};
  },
  createWriter(options, { table }) {
    let check = fieldCheck(options, table);
    return {
      write: (batch) => check(batch),
      prepareCommit: () => undefined,
      applySchemaChange({ after }) {
        check = fieldCheck(options, { ...after, name: table.name });
      },
    };
  },
  finish: checkTotals,
});

function fieldCheck(options: AssertOptions, table: Table): BatchCheck {
  return compileFieldRules(
    rulesFor(options, tableId(table)).flatMap((rules) => rules.field_rules ?? []),
    table,
  );
}
