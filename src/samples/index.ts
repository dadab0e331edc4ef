import { churn } from "./churn";
import { pay } from "./pay";
import type { Sample } from "./sample";
import { storeSales } from "./store-sales";

export type { Sample };

export const SAMPLES: Sample[] = [storeSales, pay, churn];
