// Takes the place of src/functions/calculator.ts in jest, which has no Worker: the same engine, on the same thread.
import { answer } from "../../src/functions/engine/answer";

export const startCalculator = () => ({ calculate: answer, stop() {} });
