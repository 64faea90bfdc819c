export const USERS_COLUMNS = "(id bigint PRIMARY KEY, name text, age int, score double, city text, note text)";

/** FakeSource options for rows of about 100 bytes, each its own partition. The seed makes them the same everywhere. */
export function usersOptions(rows: number): object {
  return {
    "row.num": rows,
    seed: 1,
    "auto.increment.enabled": true,
    "int.max": 89,
    "double.max": 1000,
    schema: {
      columns: [
        { name: "id", type: "bigint" },
        { name: "name", type: "string", columnLength: 12 },
        { name: "age", type: "int" },
        { name: "score", type: "double" },
        { name: "city", type: "string", columnLength: 8 },
        { name: "note", type: "string", columnLength: 60 },
      ],
      primaryKey: { columnNames: ["id"] },
    },
  };
}
