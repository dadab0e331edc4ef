// Downloaded when one of them is first called.
import { ANSWER_FUNCTIONS } from "./answer-functions";
import { MANY_MODEL_FUNCTIONS } from "./many-model-functions";
import { ROW_FUNCTIONS } from "./row-functions";
import { TESTING_FUNCTIONS } from "./testing-functions";

export const FURTHER_FUNCTIONS = {
  ...TESTING_FUNCTIONS,
  ...ROW_FUNCTIONS,
  ...MANY_MODEL_FUNCTIONS,
  ...ANSWER_FUNCTIONS,
};
