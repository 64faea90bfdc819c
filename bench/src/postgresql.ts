import type { Postgres } from "@outfall/test-postgresql";

export function createPostgresUsers(table: string): string {
  return `CREATE TABLE ${table} (id bigint PRIMARY KEY, name text, age int, score float8, city text, note text)`;
}

export function jdbc({ port, user, password }: Postgres, more: object): object {
  const url = `jdbc:postgresql://127.0.0.1:${port}/postgres`;
  return { plugin_name: "Jdbc", url, driver: "org.postgresql.Driver", user, password, ...more };
}
