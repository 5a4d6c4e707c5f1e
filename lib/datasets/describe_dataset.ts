import type { TwoClassDataset } from "./read_dataset.ts";
import { listed } from "./table.ts";

/** A plain phrase for a page: `5 rows and 1 feature (height), with ripe = no in 2 rows and yes in 3`. */
export function describeDataset(data: TwoClassDataset): string {
  const { x, y, featureNames, labelName, classNames: [negative, positive] } = data;
  const count = (number: number, noun: string) =>
    `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
  const positives = y.filter((label) => label > 0).length;
  return `${count(x.rows, "row")} and ${count(x.columns, "feature")} (${listed(featureNames)}), ` +
    `with ${labelName} = ${negative} in ${count(x.rows - positives, "row")} ` +
    `and ${positive} in ${count(positives, "row")}`;
}
