const { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { UsageError, addressedFiles, siteAddress } = require("./address");
const { publishedChunks, writeChunks } = require("./chunks");
const { publisherFiles } = require("./publisher");

function addinIdIn(folder) {
  const manifest = path.join(folder, "manifest.xml");
  return existsSync(manifest) ? readFileSync(manifest, "utf8").match(/<Id>(.*?)<\/Id>/)?.[1] : undefined;
}

/** Hidden files such as .git are never overwritten, so they do not count. */
const holdsFiles = (folder) => existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith("."));

/**
 * Copies the built add-in into a folder, addressed for `url`, and returns the address. An earlier release's hashed
 * scripts stay in the folder, or with `keepPublished` are fetched from the site, since an open Excel still needs them.
 */
async function writeSite(built, url, folder, { keepPublished, ...publisher } = {}) {
  const address = siteAddress(url);
  if (
    holdsFiles(folder) &&
    (addinIdIn(folder) !== addinIdIn(built) || !existsSync(path.join(folder, "taskpane.html")))
  ) {
    throw new UsageError(`${folder} holds other files, which the site could overwrite. Give a new or empty folder.`);
  }
  const addressed = addressedFiles(built, address);
  const files = new Map([...addressed, ...publisherFiles(built, addressed.get("manifest.xml"), publisher)]);
  const earlier = keepPublished ? await publishedChunks(built, address) : [];
  cpSync(built, folder, { recursive: true });
  for (const [name, text] of files) writeFileSync(path.join(folder, name), text);
  writeChunks(built, folder, earlier);
  return address;
}

module.exports = { writeSite };
