const { readFileSync } = require("node:fs");
const path = require("node:path");

/** The built add-in. */
const DIST = path.join(__dirname, "../dist");

/** The address in manifest.xml, and so in a build. */
const BUILT_FOR = "https://localhost:3001/";

/** A mistake in the command, as opposed to a bug. */
class UsageError extends Error {}

/** The site's address with a closing slash, safe to put in XML and JSON as it is. */
function siteAddress(text) {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "https:") {
    throw new UsageError(`"${text}" is not an https:// address. Excel loads add-ins over HTTPS only.`);
  }
  if (url.search || url.hash || url.username || url.password) {
    throw new UsageError("Give the address of the site's folder alone, with no ?, # or user name.");
  }
  return `${url.origin}${url.pathname.replace(/\/*$/, "/").replaceAll("&", "%26")}`;
}

/** The two files that name the site's own address, by name, rewritten for another address. */
const addressedFiles = (built, address) =>
  new Map(
    ["manifest.xml", "functions.json"].map((name) => [
      name,
      readFileSync(path.join(built, name), "utf8").replaceAll(BUILT_FOR, () => address),
    ]),
  );

module.exports = { BUILT_FOR, DIST, UsageError, addressedFiles, siteAddress };
