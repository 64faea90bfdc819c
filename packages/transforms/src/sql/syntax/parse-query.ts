import { format, init, parse } from "@guanmingchiu/sqlparser-ts";
import { messageOf } from "@outfall/connector-api";
import { needsSeveralRows, type Raw, START, tagged, toKeywords, unknownPart, unsupported } from "./library-tree.ts";
import { toNode } from "./parse-expression.ts";
import { type Query, QueryError, type SelectItem } from "./tree.ts";

const DIALECT = "generic";
const MAX_QUERY_LENGTH = 1_000_000;
/** The parser runs out of stack in a chain of 1,000 operators. */
const MAX_OPERATORS = 500;
const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`|--.*|\/\*[\s\S]*?\*\//g;
const OPERATOR = /[-+*/%|=<>:[&^~]+(?<![(,]\s*-)|\b(and|x?or|is|in|i?like|between|union|except|intersect)\b/gi;
const SELECT_PARTS = ["select_token", "projection", "from", "selection", "group_by", "flavor"];
const CLAUSE_NAMES: Readonly<Record<string, string>> = { limit_clause: "LIMIT", lateral_views: "LATERAL VIEW" };

/** Throws `QueryError`. */
export async function parseQuery(text: string): Promise<Query> {
  requireWithinLimits(text);
  await init();
  const select = selectOf(parseStatements(text));
  const texts = splitItems(format(text, DIALECT).slice("SELECT ".length));
  return {
    items: select.projection.map((item: Raw, index: number) => toItem(item, texts[index] as string)),
    where: select.selection && toNode(select.selection),
  };
}

function requireWithinLimits(text: string): void {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new QueryError(START, `The query has more than ${MAX_QUERY_LENGTH} characters.`, "Shorten it.");
  }
  if (splitItems(text).some((item) => (item.replace(QUOTED, "_").match(OPERATOR)?.length ?? 0) > MAX_OPERATORS)) {
    const suggestion = "Use IN (…) instead of many ORs, or use two Sql transforms.";
    throw new QueryError(START, `An expression has more than ${MAX_OPERATORS} operators.`, suggestion);
  }
}

/** Cuts the text at each comma or FROM that is outside brackets and quotes. */
function splitItems(text: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  const masked = text.replace(QUOTED, (quoted) => "_".repeat(quoted.length));
  for (const { 0: token, index } of masked.matchAll(/[(),]|(?<!distinct)\sfrom\s/gi)) {
    if (token === "(" || token === ")") depth += token === "(" ? 1 : -1;
    else if (depth === 0) {
      items.push(text.slice(start, index).trim());
      start = index + token.length;
    }
  }
  return [...items, text.slice(start).trim()];
}

function parseStatements(text: string): Raw[] {
  try {
    return parse(text, DIALECT);
  } catch (error) {
    const [, reason = "", line, column] =
      /^(?:sql parser error: )?(.*?)(?: at Line: (\d+), Column: (\d+))?$/s.exec(messageOf(error)) ?? [];
    if (reason.includes("recursion limit")) {
      throw new QueryError(START, "The query is nested too deeply.", "Use at most 40 levels of brackets.");
    }
    const lines = text.split("\n");
    const end = { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
    const at = line ? { line: Number(line), column: Number(column) } : end;
    const suggestion = "Correct it. Put a name in double quotes if it is a keyword or has spaces.";
    throw new QueryError(at, `The query is not valid SQL (${reason.replace("EOF", "the end")}).`, suggestion);
  }
}

function selectOf([statement, second]: Raw[]): Raw {
  if (second) throw unsupported("A second statement", second, "Use one Sql transform for each statement.");
  const query = statement?.Query;
  if (!query) throw new QueryError(START, "The query is not a SELECT.", "Write it like: select a, b from input");
  const select = query.body.Select;
  if (!select) throw needsSeveralRows("A UNION or a subquery", query.body);
  for (const [owner, known] of [[query, ["body"]] as const, [select, SELECT_PARTS] as const]) {
    const part = unknownPart(owner, known);
    if (part) throw needsSeveralRows(CLAUSE_NAMES[part] ?? toKeywords(part), owner[part]);
  }
  if (select.group_by.Expressions?.[0].length !== 0) throw needsSeveralRows("GROUP BY", select.group_by);
  if (select.projection.length === 0) throw new QueryError(START, "The query selects nothing.", "Name a column, or *.");

  const [from, other] = select.from;
  const joined = other ?? from?.joins[0];
  if (joined) throw needsSeveralRows("A join", joined);
  if (from && (!from.relation.Table || unknownPart(from.relation.Table, ["name", "alias"]))) {
    throw needsSeveralRows("Anything but a table's name after FROM", from);
  }
  return select;
}

function toItem(raw: Raw, text: string): SelectItem {
  const [tag, content] = tagged(raw);
  if (tag === "UnnamedExpr") return { kind: "one", node: toNode(content), name: text, hasAlias: false };
  if (tag === "ExprWithAlias") {
    return { kind: "one", node: toNode(content.expr), name: content.alias.value, hasAlias: true };
  }
  const options = tag === "Wildcard" ? content : tag === "QualifiedWildcard" ? content[1] : undefined;
  if (options && !unknownPart(options, ["wildcard_token"])) return { kind: "all" };
  throw unsupported(`"${text}"`, raw, "List the columns, or drop some with the Filter transform.");
}
