import { cochrane } from "./cochrane";
import { fgls } from "./fgls";
import { multinomial } from "./multinomial";
import { prais } from "./prais";
import { quantile } from "./quantile";
import { ridge } from "./ridge";
import { tobit } from "./tobit";
import { truncated } from "./truncated";

export const CLASSIC_ESTIMATORS = { multinomial, tobit, truncated, quantile, ridge, fgls, prais, cochrane };
