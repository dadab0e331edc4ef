import { expose, transfer } from "comlink";
import { reply } from "./engine/reply";

expose(async (...call: Parameters<typeof reply>) => {
  const result = await reply(...call);
  return transfer(
    result,
    result.spare.map(({ buffer }) => buffer as ArrayBuffer),
  );
});
