// The defaults come from the whole table. Those that the rows used cannot bear are put right here.
import { findLevel } from "../../core/data/levels";
import { sampleFor } from "../../core/design/design";
import { formulaFor } from "../../core/design/formula-for";
import { column as plain } from "../../core/formula/expression";
import { evaluateLabels, occurring } from "../../core/formula/labels";
import { listed } from "../../core/text";
import { tickedDrivers } from "../choices/columns";
import { columnsNamed, driverNames, isSameName, type WizardDecision } from "../draft/draft";
import { hasLevels } from "../profile";
import { commonestFirst } from "../summary";
import type { Decider } from "./decider";

export const byRowsUsed: Decider = ({ table, profile, own, request: { formula, options } }) => {
  const { scope, sample } = sampleFor(table, formulaFor(formula, table, options), options);
  const frame = { source: scope.source, rows: sample.rows };
  const categories = columnsNamed(profile, driverNames(own))
    .filter(hasLevels)
    .map(({ name }) => ({ name, ...occurring(evaluateLabels(plain(name), frame)) }));
  const drivers = tickedDrivers(own);
  const constant = categories.filter(({ name, count }) => count === 1 && drivers.includes(name) && drivers.length > 1);
  const chosen = own.options.base ?? [];
  const bases = categories.flatMap((category) => {
    const { name, levels, counts } = category;
    const [advised, isChosen] = [
      options.base?.find(({ column }) => column === name),
      chosen.some(({ column }) => isSameName(column, name)),
    ];
    if (!advised || isChosen || constant.includes(category) || findLevel(levels, advised.value) >= 0) return [];
    const [commonest] = commonestFirst(levels.map((level, at) => ({ name: level, count: counts[at] })));
    return commonest ? { column: name, value: commonest.name } : [];
  });
  const left = constant.map(({ name, levels }): WizardDecision => ({
    kind: "constant",
    subject: name,
    says: `${name} is left out, since it is ${levels[0]} in all the rows used.`,
    change: { forms: [{ column: name, by: [] }] },
  }));
  if (bases.length === 0) return left;
  const says = `The others are compared with ${listed(bases.map(({ column, value }) => `${value} in ${column}`))}, the commonest in the rows used.`;
  return [...left, { kind: "bases", says, change: { options: { base: [...chosen, ...bases] } } }];
};
