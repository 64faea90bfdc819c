// The option `where`.
import { optionError } from "@outfall/connector-api";
import { type CatalogTable, tokenExpression } from "../cluster/catalog.ts";
import type { Session } from "../cluster/session.ts";
import { tokenize } from "../codecs/cql-text.ts";
import { unquoteName } from "../codecs/names.ts";
import { describeFailure, ifRefused } from "../protocol/errors.ts";

/** The tokens after `start`, up to and including `end`. */
export type TokenRange = readonly [start: string, end: string];

export interface Filter {
  /** Ends with ALLOW FILTERING if the server needs that. */
  readonly condition: string;
  /** Whether the condition can be combined with a token range. */
  readonly isSplittable: boolean;
}

/** Each of these would apply to every token range by itself. */
const OTHER_CLAUSE = /^(limit|order|by|;)$/i;

/** The WHERE clause with a leading space, or nothing if there is no condition. */
export function whereClause(table: CatalogTable, range?: TokenRange, filter?: Pick<Filter, "condition">): string {
  const token = tokenExpression(table);
  const conditions = range ? [`${token} > ${BigInt(range[0])}`, `${token} <= ${BigInt(range[1])}`] : [];
  if (filter) conditions.push(filter.condition);
  return conditions.length > 0 ? ` WHERE ${conditions.join(" AND ")}` : "";
}

/** Asks the server in which form it accepts the condition. Throws `OptionsError`. */
export async function resolveFilter({ transport }: Session, table: CatalogTable, where: string): Promise<Filter> {
  const bare = bareCondition(where);
  let refusal = "";
  for (const isSplittable of namesPartitions(table, bare) ? [false] : [true, false]) {
    for (const condition of [bare, `${bare} ALLOW FILTERING`]) {
      const clause = whereClause(table, isSplittable ? ["0", "1"] : undefined, { condition });
      const prepared = await transport.prepare(`SELECT * FROM ${table.qualifiedName}${clause}`).catch(
        ifRefused((error) => {
          refusal = describeFailure(error);
        }),
      );
      if (prepared?.parameters.length)
        throw optionError("where", '"where" has a bind marker.', "Write the value itself.");
      if (prepared) return { condition, isSplittable };
    }
  }
  throw optionError(
    "where",
    `Cassandra refuses "where" for ${table.displayName}: ${refusal}.`,
    "Write a CQL condition, such as: day >= '2031-01-01' AND status = 'paid'",
  );
}

/** Removes the words around a condition that was pasted from a whole query. */
function bareCondition(where: string): string {
  const tokens = tokenize(where);
  const is = (index: number, word: string): boolean => tokens.at(index)?.text.toLowerCase() === word;
  if (is(0, "where")) tokens.shift();
  if (is(-1, ";")) tokens.pop();
  if (is(-2, "allow") && is(-1, "filtering")) tokens.splice(-2);
  if (tokens.some(({ text }) => OTHER_CLAUSE.test(text))) {
    throw optionError(
      "where",
      '"where" takes only a condition, with no LIMIT, ORDER BY or GROUP BY.',
      'Use "cql" instead.',
    );
  }
  const last = tokens.at(-1);
  return last ? where.slice(tokens[0]?.start, last.start + last.text.length) : "";
}

/** Such a condition reads only the partitions that it names, so splitting it would only repeat the query. */
function namesPartitions({ partitionKey }: CatalogTable, condition: string): boolean {
  const words = tokenize(condition).map(({ text }) => text);
  return partitionKey.every(({ name }) =>
    words.some((word, index) => unquoteName(word) === name && /^(=|in)$/i.test(words[index + 1] ?? "")),
  );
}
