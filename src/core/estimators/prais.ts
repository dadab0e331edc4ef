import { autocorrelated } from "./autocorrelated";

/** The first row of a series is kept, scaled to the variance of the others. */
export const prais = autocorrelated("Prais-Winsten", { keepsFirst: true });
