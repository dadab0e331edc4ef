import { html, page } from "./page";
import { PUBLISHER } from "./publisher";

export default page(
  "Privacy: OLS for Excel",
  html`
    <h1>Privacy</h1>
    <p>
      <b>OLS for Excel sends your data nowhere.</b> It calculates on your computer, inside Excel or your browser. It has
      no account, no cookies, no analytics and no error reporting.
    </p>
    <h2>What it reads and keeps</h2>
    <p>
      It reads the cells that you give to its formulas or open in its pane. It adds report sheets to your workbook, and
      saves there how each report was made: where the data is, the names of its columns and categories, and your
      choices. Anyone who gets the workbook gets those too.
    </p>
    <h2>What it downloads</h2>
    <p>
      Excel fetches the add-in's program from this site, and Microsoft's office.js library from Microsoft. As with any
      web page, each of those servers sees your network address and the kind of browser. Microsoft's privacy statement
      covers Excel and office.js. The pane's content security policy stops it from connecting to any other site.
    </p>
    ${PUBLISHER}
  `,
);
