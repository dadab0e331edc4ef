const { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { UsageError, addressedFiles, siteAddress } = require("./address");

function addinIdIn(folder) {
  const manifest = path.join(folder, "manifest.xml");
  return existsSync(manifest) ? readFileSync(manifest, "utf8").match(/<Id>(.*?)<\/Id>/)?.[1] : undefined;
}

/** Hidden files such as .git are never overwritten, so they do not count. */
const holdsFiles = (folder) => existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith("."));

/**
 * Copies the built add-in into a folder, addressed for `url`, and returns the address. An earlier release's hashed
 * scripts stay, since a pane that is open during an update may still ask for them.
 */
function writeSite(built, url, folder) {
  const address = siteAddress(url);
  if (
    holdsFiles(folder) &&
    (addinIdIn(folder) !== addinIdIn(built) || !existsSync(path.join(folder, "taskpane.html")))
  ) {
    throw new UsageError(`${folder} holds other files, which the site could overwrite. Give a new or empty folder.`);
  }
  cpSync(built, folder, { recursive: true });
  for (const [name, text] of addressedFiles(built, address)) writeFileSync(path.join(folder, name), text);
  return address;
}

module.exports = { writeSite };
