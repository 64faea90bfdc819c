import {
  needsSeveralRows,
  positionOf,
  type Raw,
  START,
  tagged,
  toKeywords,
  unknownPart,
  unsupported,
} from "./library-tree.ts";
import { toType } from "./parse-type.ts";
import type { Node, Position } from "./tree.ts";

const BINARY_OPERATORS: Readonly<Record<string, string>> = {
  Plus: "+",
  Minus: "-",
  Multiply: "*",
  Divide: "/",
  Modulo: "%",
  StringConcat: "||",
  Eq: "=",
  NotEq: "<>",
  Lt: "<",
  LtEq: "<=",
  Gt: ">",
  GtEq: ">=",
  And: "AND",
  Or: "OR",
};
const UNARY_OPERATORS: Readonly<Record<string, string>> = { Plus: "unary +", Minus: "unary -", Not: "NOT" };
const TRIMS: Readonly<Record<string, string>> = { Leading: "LTRIM", Trailing: "RTRIM" };
const ARITHMETIC = ["+", "-", "*", "/", "%"];
const AGGREGATES = /^(count|sum|avg|min|max|stddev\w*|var_\w+|\w+_agg|group_concat|collect_\w+|row_number|rank)$/i;

type Converter = (content: Raw, at: Position) => Node;

const CONVERTERS: Readonly<Record<string, Converter>> = {
  Value: toLiteral,
  Identifier: ({ value }, at) => ({ kind: "column", path: [value], at }),
  CompoundIdentifier: (parts, at) => ({ kind: "column", path: parts.map(({ value }: Raw) => value), at }),
  CompoundFieldAccess: ({ root, access_chain }) => access_chain.reduce(toAccess, toNode(root)),
  Nested(inner) {
    const node = toNode(inner);
    return node.kind === "call" ? { ...node, isGrouped: true } : node;
  },
  BinaryOp: (raw) => binary(operatorOf(BINARY_OPERATORS, raw), toNode(raw.left), toNode(raw.right)),
  UnaryOp(raw, at) {
    const operand = toNode(raw.expr);
    const isNegativeNumber = raw.op === "Minus" && operand.kind === "number" && !operand.text.startsWith("-");
    if (isNegativeNumber) return { ...operand, text: `-${operand.text}` };
    return { kind: "call", name: operatorOf(UNARY_OPERATORS, raw), args: [operand], at };
  },
  ...Object.fromEntries(
    ["IsNull", "IsNotNull", "IsTrue", "IsNotTrue", "IsFalse", "IsNotFalse", "IsDistinctFrom", "IsNotDistinctFrom"].map(
      (tag): [string, Converter] => [tag, (operands, at) => call(toKeywords(tag), at, [operands].flat())],
    ),
  ),
  In({ expr, target, negated }, at) {
    if (!target.List) throw needsSeveralRows("A subquery", target);
    return call(negated ? "NOT IN" : "IN", at, [expr, ...target.List]);
  },
  Between: ({ expr, low, high, negated }, at) => call(negated ? "NOT BETWEEN" : "BETWEEN", at, [expr, low, high]),
  Like: (raw, at) => toLike("LIKE", raw, at),
  ILike: (raw, at) => toLike("ILIKE", raw, at),
  Case: ({ operand, conditions, else_result }, at) => ({
    kind: "case",
    operand: operand && toNode(operand),
    branches: conditions.map(({ condition, result }: Raw) => ({ when: toNode(condition), result: toNode(result) })),
    otherwise: else_result && toNode(else_result),
    at,
  }),
  Cast: toCast,
  Convert: toCast,
  TypedString: ({ data_type, value }, at) => toCast({ data_type, expr: { Value: value } }, at),
  Function: toCall,

  // The parser gives the functions with a syntax of their own their own tags.
  Position: (raw, at) => call("POSITION", at, [raw.expr, raw.in]),
  Substring: ({ expr, substring_from, substring_for }, at) =>
    call("SUBSTRING", at, [expr, substring_from ?? { Value: { value: { Number: ["1"] } } }, substring_for]),
  Trim: ({ expr, trim_where, trim_what, trim_characters = [] }, at) =>
    call(TRIMS[trim_where] ?? "TRIM", at, [expr, trim_what, ...trim_characters]),
  Ceil: (raw, at) => toRounding("CEIL", raw, at),
  Floor: (raw, at) => toRounding("FLOOR", raw, at),
  Extract({ field, expr }, at) {
    const text: string = field.Custom?.value ?? tagged(field)[0];
    return { kind: "call", name: "EXTRACT", args: [{ kind: "string", text, at }, toNode(expr)], at };
  },
};

/** Throws `QueryError`. */
export function toNode(raw: Raw): Node {
  const [tag, content] = tagged(raw);
  const convert = CONVERTERS[tag];
  if (convert) return convert(content, positionOf(content) ?? START);
  if (tag === "Subquery" || tag === "Exists") throw needsSeveralRows("A subquery", raw);
  throw unsupported(toKeywords(tag), raw, tag === "Interval" ? "Use DATEADD(time, 1, 'DAY')." : undefined);
}

function call(name: string, at: Position, args: readonly Raw[]): Node {
  return { kind: "call", name, args: args.filter(Boolean).map(toNode), at };
}

function operatorOf(names: Readonly<Record<string, string>>, raw: Raw): string {
  const [tag] = tagged(raw.op);
  const name = names[tag];
  if (!name) throw unsupported(`The operator ${toKeywords(tag)}`, raw);
  return name;
}

/** The parser binds || as tightly as *. In SeaTunnel it comes after all arithmetic, so 'a' || 1 + 2 is 'a3'. */
function binary(name: string, left: Node, right: Node): Node {
  const partsOf = (node: Node): readonly Node[] =>
    ARITHMETIC.includes(name) && node.kind === "call" && node.name === "||" && !node.isGrouped ? node.args : [];
  const [head, tail] = partsOf(left);
  if (head && tail) return binary("||", head, binary(name, tail, right));
  const [first, rest] = partsOf(right);
  if (first && rest) return binary("||", binary(name, left, first), rest);
  return { kind: "call", name, args: [left, right], at: left.at };
}

function toLiteral(raw: Raw, at: Position): Node {
  const [tag, content] = tagged(raw.value);
  if (tag === "Null") return { kind: "null", at };
  if (tag === "Number") return { kind: "number", text: content[0], at };
  if (tag === "Boolean") return { kind: "boolean", text: String(content), at };
  if (tag === "HexStringLiteral") return { kind: "bytes", text: `0x${content}`, at };
  if (tag === "SingleQuotedString" || tag === "NationalStringLiteral") return { kind: "string", text: content, at };
  throw unsupported("This kind of value", raw, "Write text in single quotes.");
}

function toAccess(owner: Node, step: Raw): Node {
  const at = positionOf(step) ?? owner.at;
  const name = step.Dot?.Identifier?.value;
  const index = step.Subscript?.Index?.index;
  if (name === undefined && !index) throw unsupported("This way to reach into a value", step);
  if (name !== undefined && owner.kind === "column") return { ...owner, path: [...owner.path, name] };
  return { kind: "call", name: "[]", args: [owner, index ? toNode(index) : { kind: "string", text: name, at }], at };
}

function toLike(name: string, raw: Raw, at: Position): Node {
  if (raw.any) throw unsupported(`${name} ANY`, raw);
  return call(raw.negated ? `NOT ${name}` : name, at, [raw.expr, raw.pattern, raw.escape_char]);
}

function toCast(raw: Raw, at: Position): Node {
  if (!raw.data_type || unknownPart(raw, ["kind", "expr", "data_type"])) throw unsupported("This form of CAST", raw);
  const isTry = raw.kind === "TryCast" || raw.kind === "SafeCast";
  return { kind: "cast", operand: toNode(raw.expr), type: toType(raw.data_type, at), isTry, at };
}

function toRounding(name: string, { expr, field }: Raw, at: Position): Node {
  if (field.DateTimeField && field.DateTimeField !== "NoDateTime") {
    throw unsupported(`${name}(… TO …)`, expr, "Use DATE_TRUNC(time, 'DAY').");
  }
  return call(name, at, [expr, field.Scale && { Value: field.Scale }]);
}

function toCall(raw: Raw, at: Position): Node {
  const written: string = raw.name.map((part: Raw) => part.Identifier.value).join(".");
  const name = written.toUpperCase();
  if (raw.over || AGGREGATES.test(name)) throw needsSeveralRows(`The aggregate or window function ${name}`, raw);
  // The parser takes some words without brackets for functions, such as "user".
  if (raw.args === "None") {
    return /^CURRENT_(DATE|TIME)/.test(name) ? call(name, at, []) : { kind: "column", path: [written], at };
  }
  const list = raw.args.List;
  const args: Raw[] = list?.args.map((arg: Raw) => arg.Unnamed?.Expr) ?? [undefined];
  if (args.includes(undefined) || unknownPart(raw, ["name", "args"]) || unknownPart(list, ["args"])) {
    throw unsupported(`This way to call ${name}`, raw, "Give plain arguments, separated by commas.");
  }
  return call(name, at, args);
}
