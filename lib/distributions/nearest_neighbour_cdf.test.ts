import { claim } from "../../verify/claims/standalone.ts";
import { integrate } from "../calculus/integrate.ts";
import { nearestNeighbourCdf } from "./nearest_neighbour_cdf.ts";

Deno.test("mean distances match mpmath, where doubles would cancel to nothing", () => {
  const mean = (points, dimensions) =>
    integrate((x) => 1 - nearestNeighbourCdf(x, { points, dimensions }), {
      from: 0,
      to: 1,
      breaks: [0.5],
    });
  claim.equals("means", {
    actual: [mean(10, 2), mean(10, 1000), mean(100, 1), mean(100, 10)],
    theory: [0.164117, 0.948321, 0.0050495, 0.382679],
    relative: 4e-6,
  });
});

Deno.test("a tiny chance keeps its digits", () => {
  for (const [distance, dimensions] of [[1e-40, 1], [1e-300, 1], [0.1, 100], [0.9, 5000]]) {
    const chance = nearestNeighbourCdf(distance, { points: 2, dimensions });
    const ratio = chance / (distance * (2 - distance)) ** dimensions;
    claim.equals("two points", { actual: ratio, theory: 1 });
  }
});
