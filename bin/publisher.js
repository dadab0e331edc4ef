const { readFileSync } = require("node:fs");
const path = require("node:path");
const { UsageError } = require("./address");

const PAGES = ["support.html", "privacy.html", "terms.html"];

/** Microsoft's limit on ProviderName. */
const LONGEST_NAME = 125;

/** For XML and HTML alike. */
const escaped = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function linkTo(contact) {
  const [, user, domain] = /^([^\s@:/]+)@([\p{L}\d-]+(?:\.[\p{L}\d-]+)+)$/u.exec(contact) ?? [];
  if (user) return `mailto:${encodeURIComponent(user)}@${domain}`;
  if (/^https:\/\/\S+$/.test(contact) && URL.canParse(contact)) return contact;
  throw new UsageError(`"${contact}" is neither an email address nor an https:// address.`);
}

/** The files that say who publishes the site, by name. None if no one is named. `manifest` is that file's text. */
function publisherFiles(built, manifest, { publisher = "", contact = "" }) {
  const [name, address] = [publisher.trim(), contact.trim()];
  if (!name && !address) return [];
  if (!name || !address) throw new UsageError("Give --publisher and --contact together.");
  if (name.length > LONGEST_NAME || /\p{Cc}/u.test(name)) {
    throw new UsageError(`The publisher's name must be one line of at most ${LONGEST_NAME} characters.`);
  }
  const link = `<a href="${escaped(linkTo(address))}">${escaped(address)}</a>`;
  const credit = `<b>${escaped(name)}</b> publishes this copy of OLS for Excel. Contact: ${link}`;
  const signed = (page) => page.replace(/(?<=<p id="publisher">)[^<]*/, () => credit);
  return [
    ["manifest.xml", manifest.replace(/(?<=<ProviderName>)[^<]*/, () => escaped(name))],
    ...PAGES.map((page) => [page, signed(readFileSync(path.join(built, page), "utf8"))]),
  ];
}

module.exports = { publisherFiles };
