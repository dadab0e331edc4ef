/** JSON's escapes are R's too. */
export const rText = (text: string): string => JSON.stringify(text);

const RESERVED = /^(if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_\w+_)?)$/;

export const rName = (name: string): string =>
  /^[A-Za-z][\w.]*$/.test(name) && !RESERVED.test(name)
    ? name
    : `\`${name.replace(/[\\`]/g, "\\$&").replaceAll("\n", "\\n")}\``;

export const rVector = (items: (string | number)[]): string =>
  items.length === 1 ? String(items[0]) : `c(${items.join(", ")})`;

/** Lines of a script, some of which may not apply. */
export const lines = (...given: (string | false | undefined | string[])[]): string[] =>
  given.flat().filter((line): line is string => Boolean(line));

export const rNumber = (value: number): string => String(value).replace("Infinity", "Inf");
