/**
 * A text's value under each of two conventions: the decimal point and the decimal comma, or the day first and the
 * month first. NaN where the text cannot be read that way.
 */
export type TwoWays = readonly [number, number];

export type Way = 0 | 1;

export const eitherWay = (value: number): TwoWays => [value, value];

export const isReadable = ([first, second]: TwoWays): boolean => !Number.isNaN(first) || !Number.isNaN(second);

/** `shown`: the texts settle it. `clash`: these two can only be read in different ways. `doubt`: this one reads two ways. */
type Evidence<T> = { shown: Way } | { clash: [T, T] } | { doubt: T };

/** What a column's texts show of their convention. */
export function evidenceIn<T>(texts: readonly T[], valuesOf: (text: T) => TwoWays): Evidence<T> {
  const [onlySecond, onlyFirst] = [0, 1].map((way) => texts.find((text) => Number.isNaN(valuesOf(text)[way])));
  if (onlyFirst !== undefined) return onlySecond === undefined ? { shown: 0 } : { clash: [onlyFirst, onlySecond] };
  if (onlySecond !== undefined) return { shown: 1 };
  const doubt = texts.find((text) => valuesOf(text)[0] !== valuesOf(text)[1]);
  return doubt === undefined ? { shown: 0 } : { doubt };
}
