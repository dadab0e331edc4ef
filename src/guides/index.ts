import type { Estimator } from "../core/estimators/estimator";
import type { Model } from "../core/model/model";
import type { ModelName } from "../core/options/names";
import { armaGuide } from "./arma";
import { biprobitGuide } from "./biprobit";
import { cochraneGuide } from "./cochrane";
import { curveGuide } from "./curve";
import { fglsGuide } from "./fgls";
import { gammaGuide } from "./gamma";
import type { Guide } from "./guide";
import { heckmanGuide } from "./heckman";
import { ivGuide } from "./iv";
import { logitGuide } from "./logit";
import { multinomialGuide } from "./multinomial";
import { negbinGuide } from "./negbin";
import { olsGuide } from "./ols";
import { orderedGuide } from "./ordered";
import { poissonGuide } from "./poisson";
import { praisGuide } from "./prais";
import { probitGuide } from "./probit";
import { quantileGuide } from "./quantile";
import { ridgeGuide } from "./ridge";
import { steinGuide } from "./stein";
import { surGuide } from "./sur";
import { threeStageGuide } from "./three-stage";
import { tobitGuide } from "./tobit";
import { truncatedGuide } from "./truncated";

export const GUIDES: Record<ModelName, Guide> = {
  ols: olsGuide,
  logit: logitGuide,
  probit: probitGuide,
  multinomial: multinomialGuide,
  ordered: orderedGuide,
  poisson: poissonGuide,
  negbin: negbinGuide,
  gamma: gammaGuide,
  tobit: tobitGuide,
  truncated: truncatedGuide,
  iv: ivGuide,
  quantile: quantileGuide,
  ridge: ridgeGuide,
  fgls: fglsGuide,
  prais: praisGuide,
  cochrane: cochraneGuide,
  arma: armaGuide,
  curve: curveGuide,
  stein: steinGuide,
  sur: surGuide,
  "3sls": threeStageGuide,
  heckman: heckmanGuide,
  biprobit: biprobitGuide,
};

export const guideOf = ({ settings }: Model): Guide => GUIDES[settings.model];

/** What e to the power of a coefficient is called. */
const RATIOS: Partial<Record<Estimator["link"], string>> = { logit: "Odds ratio", log: "Rate ratio" };

/** How a report speaks of a fitted model. */
export function languageOf(model: Model) {
  const { title, index } = guideOf(model);
  return {
    title: title(model),
    index: typeof index === "function" ? index(model) : index,
    ratio: RATIOS[model.estimator.link],
  };
}

/** `Robust (HC3)` */
export function errorsLabel(model: Model): string {
  if (!model.fit.precision) return "None for this model";
  const { kind, description } = model.covariance();
  if (kind !== "classical") return description;
  return model.fit.precision.isResampled ? "From refitting resampled rows" : (guideOf(model).errors ?? description);
}
