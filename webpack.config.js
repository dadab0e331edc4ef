// `webpack` writes the add-in to dist/. `--env playground` writes it to build/playground/ with the playground beside
// it. `--env out=FOLDER` chooses another folder.
const path = require("node:path");
const CustomFunctionsMetadataPlugin = require("custom-functions-metadata-plugin");
const HtmlWebpackPlugin = require("html-webpack-plugin");
const TerserPlugin = require("terser-webpack-plugin");
const { DefinePlugin } = require("webpack");
const { FUNCTIONS, readDeclarations } = require("./scripts/site/declarations");
const { SitePlugin } = require("./scripts/site/plugin");
const { PAGE_POLICY, PANE_POLICY } = require("./scripts/site/policy");

const shared = (name, mode, out) => ({
  name,
  mode,
  context: __dirname,
  // WebView2 is always recent; the oldest engine is Safari 16.4's, in Excel for Mac.
  target: ["web", "es2021"],
  devtool: false,
  resolve: { extensions: [".ts", ".tsx", ".js"] },
  module: {
    rules: [
      { test: /\.as\.ts$/, loader: path.join(__dirname, "scripts/compile-assemblyscript.js") },
      {
        test: /(?<!\.as)\.tsx?$/,
        loader: "ts-loader",
        options: { transpileOnly: true, compilerOptions: { target: "ES2021", sourceMap: false } },
      },
      { test: /\.md$/, type: "asset/source" },
      { test: /\.css$/, use: ["style-loader", "css-loader"] },
    ],
  },
  cache: {
    type: "filesystem",
    name: `${name}-${mode}-${path.basename(out)}`,
    buildDependencies: { config: [__filename], compiler: [path.join(__dirname, "tsconfig.json")] },
  },
  performance: false,
  stats: "errors-warnings",
});

/**
 * Libraries that seldom change get a file of their own, which browsers and the build both keep. Nothing else is split,
 * so a worker starts after one download.
 */
const libraries = (test, chunks) => ({
  cacheGroups: { default: false, defaultVendors: false, libraries: { test, chunks, name: "libraries", enforce: true } },
});

const sitePage = (name) =>
  new HtmlWebpackPlugin({
    template: `src/site/${name}.ts`,
    filename: `${name}.html`,
    templateParameters: { policy: PAGE_POLICY },
    inject: false,
  });

const addin = (mode, out, withPlayground) => ({
  ...shared("addin", mode, out),
  entry: { taskpane: "./src/taskpane/index" },
  output: {
    path: out,
    // The manifest names the first script, so its name cannot change.
    filename: "[name].js",
    chunkFilename: "[name].[contenthash].js",
    clean: withPlayground ? { keep: /^playground/ } : true,
  },
  optimization: {
    // webpack's own minifier can drop the assignment in `if ((f = a.b) == null ? void 0 : f.call(a))`, which libraries use.
    minimizer: [new TerserPlugin()],
    sideEffects: true,
    usedExports: true,
    splitChunks: libraries(/node_modules[\\/](@fluentui|@griffel|react|react-dom)[\\/]/, "async"),
  },
  plugins: [
    new CustomFunctionsMetadataPlugin({ input: FUNCTIONS, output: "functions.json" }),
    new HtmlWebpackPlugin({
      template: "src/taskpane/taskpane.html",
      filename: "taskpane.html",
      templateParameters: { policy: PANE_POLICY },
      // Excel may call a function as soon as the page has loaded, so nothing that associates them is deferred.
      scriptLoading: "blocking",
      hash: true,
    }),
    ...["index", "functions", "support", "privacy", "terms"].map(sitePage),
    new DefinePlugin({
      DECLARED_FUNCTIONS: DefinePlugin.runtimeValue(() => JSON.stringify(readDeclarations()), [FUNCTIONS]),
    }),
    new SitePlugin(),
  ],
});

const playground = (out) => ({
  ...shared("playground", "development", out),
  entry: Object.fromEntries(["main", "bare", "in-pane"].map((name) => [name, `./src/playground/${name}`])),
  output: {
    path: out,
    filename: "playground/[name].js",
    assetModuleFilename: "playground/[name][ext]",
  },
  optimization: {
    minimize: false,
    nodeEnv: "production",
    splitChunks: libraries(/node_modules/, (chunk) => chunk.name === "main"),
  },
  plugins: [
    new HtmlWebpackPlugin({ filename: "playground.html", template: "src/playground/index.html", chunks: ["main"] }),
    new HtmlWebpackPlugin({ filename: "playground-bare.html", chunks: ["bare"] }),
  ],
  devServer: {
    host: "127.0.0.1",
    port: 3000,
    static: false,
    // A reload would lose the workbook, so a rebuilt page waits to be reloaded by hand.
    hot: false,
    webSocketServer: false,
    devMiddleware: { index: "playground.html" },
    onListening: ({ options }) => console.log(`The playground will be at http://localhost:${options.port}`),
  },
});

module.exports = (env, { mode = "production" }) => {
  const out = path.resolve(env.out ?? (env.playground ? "build/playground" : "dist"));
  return env.playground ? [addin(mode, out, true), playground(out)] : addin(mode, out);
};
