export { examplePlan } from "./example";
export { searchFunctions, type FunctionHelp } from "./search";
