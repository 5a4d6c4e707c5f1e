import type { Dual } from "./dual.ts";

/** Rows are graded by how far their slope is from the steepest, in steps of a violation / 32. */
const GRADES = 64, GRADES_A_VIOLATION = 32;
const room = new Int32Array(2 * GRADES + 1);
let grades = new Uint8Array(0);

/**
 * At most `count` rows, in ascending order: the steepest pair, then equal numbers of those that
 * gain most by rising and by falling. The rest, chiefly rows pressed against a bound, can wait.
 * Grading and counting finds them in two passes, with no sort.
 */
export function mostPromising(
  dual: Dual,
  { count, rising, falling }: { count: number; rising: number; falling: number },
): Int32Array {
  const rows = dual.weights.length;
  if (grades.length < rows) grades = new Uint8Array(rows);
  gradeRows(dual, dual.slopes[rising], dual.slopes[falling]);
  for (const side of [0, GRADES]) {
    for (let grade = side, left = count / 2 - 1; grade < side + GRADES; grade++) {
      left -= room[grade] = Math.min(room[grade], left);
    }
  }
  room[2 * GRADES] = 0;
  const chosen = new Int32Array(count), gradeOf = grades;
  let size = 0;
  for (let row = 0; row < rows; row++) {
    if (room[gradeOf[row]] > 0) room[gradeOf[row]]--;
    else if (row !== rising && row !== falling) continue;
    chosen[size++] = row;
  }
  return chosen.subarray(0, size);
}

/** Gives rising rows grades from 0, falling ones from GRADES, and hopeless ones the last. */
function gradeRows({ weights, slopes, lower, upper }: Dual, top: number, bottom: number): void {
  const scale = GRADES_A_VIOLATION / (top - bottom), gradeOf = grades;
  room.fill(0);
  for (let row = 0; row < weights.length; row++) {
    // Comparisons are used as numbers, since a branch on them would be a coin toss.
    const below = (top - slopes[row]) * scale, above = (slopes[row] - bottom) * scale;
    const canRise = +(weights[row] < upper[row]), canFall = +(weights[row] > lower[row]);
    const falls = canFall & ((1 - canRise) | +(above < below));
    const distance = falls * above + (1 - falls) * below;
    const isNear = (canRise | canFall) & +(distance < GRADES);
    const grade = 2 * GRADES + (-isNear & ((distance | 0) + (falls - 2) * GRADES));
    room[gradeOf[row] = grade]++;
  }
}
