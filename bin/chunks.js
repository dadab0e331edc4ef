// An open Excel keeps its page for as long as the workbook is open, and asks for the scripts of that release by their
// hashed names. A site lists its scripts, so that one written into a fresh folder can still take them over.
const { existsSync, readdirSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { UsageError } = require("./address");

/** Each script's name, with the time at which a release replaced it, or null. */
const LIST = "chunks.json";

const KEPT_FOR = 30 * 24 * 60 * 60 * 1000;

const isChunk = (name) => /^[\w-]+\.[\da-f]{16,}\.js$/.test(name);

/** Undefined if the site has no such file. Any other failure stops the publishing, which would lose the file. */
async function download(url) {
  const response = await fetch(url, { cache: "no-store" }).catch((error) => ({ status: error.cause ?? error }));
  if (response.status === 404) return undefined;
  if (!response.ok) throw new UsageError(`${url} could not be downloaded (${response.status}).`);
  return response.text();
}

async function listAt(address) {
  const text = (await download(address + LIST)) ?? "{}";
  try {
    return Object.entries(JSON.parse(text));
  } catch {
    throw new UsageError(
      `${address}${LIST} is not a list of scripts. For a first release, leave out --keep-published.`,
    );
  }
}

/** The scripts of the site at `address` that the build lacks and that were current in the last 30 days. */
async function publishedChunks(built, address) {
  const wanted = (await listAt(address)).filter(
    ([name, replaced]) =>
      isChunk(name) && !existsSync(path.join(built, name)) && !(Date.now() - Date.parse(replaced) > KEPT_FOR),
  );
  const chunks = [];
  for (const [name, replaced] of wanted) chunks.push({ name, replaced, text: await download(address + name) });
  return chunks.filter(({ text }) => text !== undefined);
}

/** Adds the earlier scripts to the folder, and lists all that it then holds. */
function writeChunks(built, folder, earlier) {
  for (const { name, text } of earlier) writeFileSync(path.join(folder, name), text);
  const replaced = (name) =>
    existsSync(path.join(built, name))
      ? null
      : (earlier.find((chunk) => chunk.name === name)?.replaced ?? new Date().toISOString());
  const names = readdirSync(folder).filter(isChunk);
  writeFileSync(
    path.join(folder, LIST),
    JSON.stringify(Object.fromEntries(names.map((name) => [name, replaced(name)]))),
  );
}

module.exports = { publishedChunks, writeChunks };
