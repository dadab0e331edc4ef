import type { ModelName } from "../options/names";
import { cochrane } from "./cochrane";
import type { Estimator } from "./estimator";
import { fgls } from "./fgls";
import { iv } from "./iv";
import { logit } from "./logit";
import { multinomial } from "./multinomial";
import { ols } from "./ols";
import { poisson } from "./poisson";
import { prais } from "./prais";
import { probit } from "./probit";
import { quantile } from "./quantile";
import { ridge } from "./ridge";
import { tobit } from "./tobit";
import { truncated } from "./truncated";

export const ESTIMATORS: Record<ModelName, Estimator> = {
  ols,
  logit,
  probit,
  multinomial,
  poisson,
  tobit,
  truncated,
  iv,
  quantile,
  ridge,
  fgls,
  prais,
  cochrane,
};
