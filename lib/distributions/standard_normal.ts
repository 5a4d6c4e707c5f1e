export const LOG_ROOT_TWO_PI: number = Math.log(2 * Math.PI) / 2;

/**
 * P(Z > z) for a standard normal Z: the bell curve times a rational function, which was fitted to
 * mpmath by least squares and is good to 2e-16. jstat's `erfc` takes four times as long.
 */
export function normalTail(z: number): number {
  const distance = Math.min(Math.abs(z), 40);
  const beyond = Math.exp(distance * distance / -2) * rational(TAIL, distance);
  return z < 0 ? 1 - beyond : beyond;
}

/**
 * The standard normal quantile, by the three rational functions of Wichura (1988), which are good
 * to 1e-15. jstat's, which iterates, takes ten times as long.
 */
export function normalQuantile(level: number): number {
  const offset = level - 0.5;
  if (Math.abs(offset) <= 0.425) return offset * rational(CENTRE, 0.180625 - offset * offset);
  const depth = Math.sqrt(-Math.log(Math.min(level, 1 - level)));
  if (depth === Infinity) return offset * Infinity;
  return Math.sign(offset) * (depth <= 5 ? rational(NEAR, depth - 1.6) : rational(FAR, depth - 5));
}

/** A ratio of polynomials, from pairs of their coefficients with the highest power first. */
function rational(pairs: readonly number[], x: number): number {
  let above = 0, below = 0;
  for (let i = 0; i < pairs.length; i += 2) {
    above = above * x + pairs[i];
    below = below * x + pairs[i + 1];
  }
  return above / below;
}

// deno-fmt-ignore
const TAIL = [
  0, 3.4237657142574973e-6, 1.3658849016017492e-6, 9.229335993592929e-5,
  3.6819723479652605e-5, 0.001220948102308523, 0.00048572193520123356, 0.010262554217898777,
  0.00405734706364295, 0.06005118356659822, 0.023473965769901045, 0.2536785579029595,
  0.09721939962962527, 0.7790398916300403, 0.28827566921597936, 1.709657408514483,
  0.5925833543465425, 2.5567155316118413, 0.7738770188185576, 2.345638598439975,
  0.5, 1,
], CENTRE = [
  2509.0809287301227, 5226.495278852854, 33430.57558358813, 28729.085735721943,
  67265.7709270087, 39307.89580009271, 45921.95393154987, 21213.794301586597,
  13731.69376550946, 5394.196021424751, 1971.5909503065513, 687.1870074920579,
  133.14166789178438, 42.31333070160091, 3.3871328727963665, 1,
], NEAR = [
  7.745450142783414e-4, 1.0507500716444169e-9, 0.022723844989269184, 5.475938084995345e-4,
  0.2417807251774506, 0.015198666563616457, 1.2704582524523684, 0.14810397642748008,
  3.6478483247632045, 0.6897673349851, 5.769497221460691, 1.6763848301838038,
  4.630337846156546, 2.053191626637759, 1.4234371107496835, 1,
], FAR = [
  2.0103343992922881e-7, 2.0442631033899397e-15, 2.7115555687434876e-5, 1.421511758316446e-7,
  0.0012426609473880784, 1.8463183175100548e-5, 0.026532189526576124, 7.868691311456133e-4,
  0.29656057182850487, 0.014875361290850615, 1.7848265399172913, 0.1369298809227358,
  5.463784911164114, 0.599832206555888, 6.657904643501103, 1,
];
