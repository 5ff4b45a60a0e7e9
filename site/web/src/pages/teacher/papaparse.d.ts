/** The one call that we make. The published types would bring all of Node's globals with them. */
declare module "papaparse" {
  export function unparse(rows: (string | number)[][], options: { escapeFormulae: RegExp }): string;
}
