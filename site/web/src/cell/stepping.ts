/** The Step through buttons. The stepper itself is fetched by the first press. */

import type { Request } from "../python/protocol";
import { allCells, type Cell } from "./cell";

export async function stepThrough(cell: Cell, request: Request): Promise<void> {
  const objection = cell.objection();
  if (objection) return cell.say(objection);
  await (await import("./stepper")).openStepper(cell, request);
}

export function mountStepping(): void {
  for (const cell of allCells()) {
    cell.on("step", () => stepThrough(cell, { ...cell.runRequest(), op: "trace" }));
  }
}
