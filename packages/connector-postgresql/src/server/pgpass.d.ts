declare module "pgpass" {
  export default function findPassword(connection: object, done: (password?: string) => void): void;
}
