import { advertising } from "./advertising";
import { churn } from "./churn";
import { pay } from "./pay";
import type { SampleTable } from "./sample";
import { storeSales } from "./store-sales";

export const SAMPLES: SampleTable[] = [storeSales, pay, churn, advertising];
