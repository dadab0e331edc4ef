// What the guides to Tobit and truncated regression share.
import type { Model } from "../core/model/model";
import { excelNumber, indexItself, type ResponseFormula } from "./guide";
import { rNumber } from "./r-syntax";

const chanceBelow = (z: string): string => `NORM.S.DIST(${z},TRUE)`;
const density = (z: string): string => `NORM.S.DIST(${z},FALSE)`;

/** The mean of index + σZ: as it is, between the limits, or with the rows beyond them counted at a limit. */
export function limitedWhatIf({ fit }: Model): ResponseFormula[] {
  const { lower, upper, effect } = fit.limits!;
  if (effect === "latent") return indexItself();
  const [hasLower, hasUpper] = [lower, upper].map(Number.isFinite);
  const [floor, cap] = [lower, upper].map(excelNumber);
  const mean: ResponseFormula = ([index, logSigma]) => {
    const sigma = `EXP(${logSigma})`;
    const [above, below] = [`(${index}-${floor})/${sigma}`, `(${cap}-${index})/${sigma}`];
    const pile = (z: string): string => chanceBelow(`-${z}`);
    const between =
      hasLower && hasUpper ? `(${chanceBelow(above)}-${pile(below)})` : chanceBelow(hasLower ? above : below);
    const pull = `${sigma}*(${hasLower ? density(above) : 0}-${hasUpper ? density(below) : 0})`;
    if (effect === "conditional") return `${index}+${pull}/${between}`;
    const piles = [hasLower && `${floor}*${pile(above)}`, hasUpper && `${cap}*${pile(below)}`];
    return [`${between}*${index}`, pull, ...piles.filter(Boolean)].join("+");
  };
  return [mean];
}

export const rLimits = ({ fit }: Model): string[] => [fit.limits!.lower, fit.limits!.upper].map(rNumber);
