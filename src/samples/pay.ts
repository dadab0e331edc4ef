import { Random } from "./random";
import { rounded, type SampleTable, type SampleCell } from "./sample";

const EMPLOYEES = 420;

const DEPARTMENTS = [
  { name: "Operations", share: 0.3, women: 0.45, premium: 0 },
  { name: "Sales", share: 0.24, women: 0.5, premium: 0.05 },
  { name: "Engineering", share: 0.22, women: 0.3, premium: 0.14 },
  { name: "Finance", share: 0.12, women: 0.55, premium: 0.09 },
  { name: "Support", share: 0.12, women: 0.65, premium: -0.06 },
];

/** Effects on ln(salary). */
const PER_GRADE = 0.16;
const PER_YEAR = 0.014;
const PER_RATING = 0.015;
const GAP_FOR_WOMEN = -0.045;

const clamped = (value: number, lowest: number, highest: number) => Math.min(highest, Math.max(lowest, value));

function employeeRow(number: number, random: Random): SampleCell[] {
  const department = random.pick(DEPARTMENTS, ({ share }) => share);
  const isWoman = random.chance(department.women);
  const experience = rounded(clamped(9 * Math.exp(random.normal(0, 0.6)) - 1, 0, 35), 1);
  const grade = clamped(Math.round(random.normal(1.6 + experience / 9 - (isWoman ? 0.2 : 0), 0.9)), 1, 5);
  const rating = clamped(Math.round(random.normal(3.2, 0.95)), 1, 5);
  const premium =
    department.premium +
    PER_GRADE * (grade - 1) +
    PER_YEAR * experience +
    PER_RATING * (rating - 3) +
    (isWoman ? GAP_FOR_WOMEN : 0);
  return [
    `Employee ${String(number).padStart(3, "0")}`,
    isWoman ? "Female" : "Male",
    `G${grade}`,
    department.name,
    experience,
    rating,
    100 * Math.round(410 * Math.exp(premium + random.normal(0, 0.07))),
  ];
}

export const pay: SampleTable = {
  name: "Pay",
  description: "Made-up salaries of 420 employees, with gender, grade, department, experience and rating.",
  numberFormats: ["General", "General", "General", "General", "0.0", "0", "#,##0"],
  rows() {
    const random = new Random(41_977_213);
    return [
      ["Employee", "Gender", "Grade", "Department", "Experience", "Rating", "Salary"],
      ...Array.from({ length: EMPLOYEES }, (_, at) => employeeRow(at + 1, random)),
    ];
  },
};
