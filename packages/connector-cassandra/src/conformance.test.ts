import { testSink, testSource } from "@outfall/connector-testkit";
import { times, useCassandra } from "./harness.fixture.ts";
import { cassandraSink, cassandraSource } from "./index.ts";

const db = await useCassandra();
let tables = 0;

testSink(cassandraSink, {
  async createTarget() {
    const table = `t${++tables}`;
    await db.run(`CREATE TABLE ${table} (id int PRIMARY KEY, name text)`);
    return {
      options: { ...db.options, table },
      read: () => db.select(`SELECT * FROM ${table}`),
      badRow: { id: null, name: "no key" },
      addColumn: () => db.run(`ALTER TABLE ${table} ADD extra text`),
    };
  },
});

testSource(cassandraSource, {
  async createInput() {
    // One partition, so that one token range takes several pages.
    const rows = times(100, (c) => [1, c, `row ${c}`]);
    await db.run(
      "CREATE TABLE input (p int, c int, v text, PRIMARY KEY (p, c))",
      ...rows.map(([p, c, v]) => `INSERT INTO input (p, c, v) VALUES (${p}, ${c}, '${v}')`),
    );
    return { options: { ...db.options, table: "input", page_size: 32 }, rows };
  },
});
