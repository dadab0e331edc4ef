declare module "jstat" {
  export const jStat: {
    ibeta(x: number, a: number, b: number): number;
    studentt: { pdf(x: number, df: number): number };
    normal: { inv(p: number, mean: number, sd: number): number };
  };
}
