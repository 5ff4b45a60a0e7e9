/** Choosing the column of a table that holds the sentences, from its first cells. */

import { h } from "./dom";

/** A table's columns, each as its first cells, and the number of the one in use, from 1. */
export interface Columns {
  columns?: string[][];
  column?: number | null;
}

/** The `detail` of the event "column-picked". */
export interface PickedColumn {
  name: string;
  column: number;
}

/** Radio buttons called `name`, whose values are the columns' numbers. */
export function columnPicker(name: string, { columns = [], column }: Columns): HTMLElement {
  const options = columns.map(([top = "", ...below], index) =>
    h(
      "label",
      null,
      h("input", { type: "radio", name, value: index + 1, checked: index + 1 === column }),
      h("b", { translate: "no", dir: "auto" }, top.trim() || `Column ${index + 1}`),
      h("span", { translate: "no", dir: "auto" }, below.join(" · ")),
    ),
  );
  const question = h("legend", null, "Which column holds the sentences?");
  return h("fieldset", { class: "column-picker" }, question, ...options);
}
