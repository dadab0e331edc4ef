import { html, page } from "./page";

export default page(
  "OLS for Excel",
  html`
    <h1>Find out what drives a number, in Excel</h1>
    <p>
      Click a cell in your table, choose what you want to explain, and get a regression report in plain words on a new
      sheet. Or type a formula such as <code>=OLS.TABLE(D1:D200, A1:C200)</code>. It is free, and your data stays on
      your computer.
    </p>
    <p><a class="button" href="manifest.xml" download="ols-for-excel.xml">Download the add-in file</a></p>
    <p>
      This one small file, the manifest, tells Excel where the add-in is. Then follow the steps for your Excel. You need
      Microsoft 365 or Excel 2021 or later on Windows or Mac, or Excel on the web.
    </p>

    <h2>Excel on the web</h2>
    <ol>
      <li>Open a workbook, and choose <b>Home</b>, <b>Add-ins</b>, <b>More Settings</b>.</li>
      <li>Choose <b>Upload My Add-in</b>, and pick the file.</li>
    </ol>

    <h2>Windows</h2>
    <ol>
      <li>
        Put the file in a folder of its own. Right-click the folder, choose <b>Properties</b>, <b>Sharing</b>,
        <b>Share</b>, and copy the network path that Windows shows, such as <code>\\\\MY-PC\\Addins</code>.
      </li>
      <li>
        In Excel choose <b>File</b>, <b>Options</b>, <b>Trust Center</b>, <b>Trust Center Settings</b>,
        <b>Trusted Add-in Catalogs</b>.
      </li>
      <li>Paste the path, choose <b>Add catalog</b>, tick <b>Show in Menu</b>, and restart Excel.</li>
      <li>Choose <b>Home</b>, <b>Add-ins</b>, <b>Advanced</b>, <b>Shared Folder</b>, and add OLS for Excel.</li>
    </ol>

    <h2>Mac</h2>
    <ol>
      <li>
        In Finder choose <b>Go</b>, <b>Go to Folder</b>, and enter
        <code>~/Library/Containers/com.microsoft.Excel/Data/Documents</code>.
      </li>
      <li>Put the file in the folder <code>wef</code> there. Make that folder if it is missing.</li>
      <li>Restart Excel, choose <b>Home</b>, <b>Add-ins</b>, and pick OLS for Excel.</li>
    </ol>

    <h2>For a whole organisation</h2>
    <p>Microsoft means the steps above for trying an add-in. For everyday use, an administrator adds it once:</p>
    <ol>
      <li>
        In the Microsoft 365 admin centre choose <b>Settings</b>, <b>Integrated apps</b>, <b>Upload custom apps</b>.
      </li>
      <li>Choose <b>Office Add-in</b>, upload the file, and say who gets it. It can take a day to appear.</li>
    </ol>

    <h2>The first time</h2>
    <p>
      Choose <b>Regression</b> on the Home tab, or on a cell's right-click menu. The add-in has been tested against a
      simulated Excel only, so run <b>Check this Excel</b> in the pane once: it tries what the add-in relies on, and
      says whether it all works.
    </p>
  `,
);
