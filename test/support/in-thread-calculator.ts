// Takes the place of src/functions/calculator.ts in jest, which has no Worker: the same engine, on the same thread.
import { reply } from "../../src/functions/engine/reply";

export const startCalculator = () => ({ calculate: reply, stop() {} });
