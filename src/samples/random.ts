import { Uniforms } from "../core/numeric/uniforms";

/** Seeded draws of every kind that the samples need. */
export class Random extends Uniforms {
  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  /** By the Box-Muller transform. */
  normal(mean = 0, spread = 1): number {
    return mean + spread * Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** A Poisson count: how many exponential waits fit into `mean`. */
  count(mean: number): number {
    let count = 0;
    for (let time = -Math.log(this.uniform()); time < mean; time -= Math.log(this.uniform())) count++;
    return count;
  }

  /** One of `items`, each as likely as its weight. */
  pick<T>(items: readonly T[], weightOf: (item: T) => number): T {
    let left = this.uniform() * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (left -= weightOf(item)) <= 0) ?? items[0];
  }
}
