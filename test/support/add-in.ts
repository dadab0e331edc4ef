import path from "node:path";
import { generateCustomFunctionsMetadata } from "custom-functions-metadata";
import { startExcel } from "./excel";

const SOURCE = path.join(__dirname, "../../src/functions/functions.ts");

let generated;

/** A simulated Excel with the worksheet functions registered, as the build's metadata plugin registers them. */
export async function startAddIn(...settings: Parameters<typeof startExcel>) {
  const excel = startExcel(...settings);
  const { metadataJson, associate } = await (generated ??= generateCustomFunctionsMetadata(SOURCE));
  const functions = await import("../../src/functions/functions");
  excel.host.functions.metadata = JSON.parse(metadataJson);
  for (const { id, functionName } of associate) CustomFunctions.associate(id, functions[functionName]);
  return excel;
}
