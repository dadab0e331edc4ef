const configure = require("../../webpack.config");

const HEAVY = /^(@fluentui|react|@stdlib|hash-wasm)/;

module.exports = (env, options) => ({
  ...configure(env, options),
  cache: false,
  externals: ({ request }, done) => (HEAVY.test(request) ? done(null, `commonjs ${request}`) : done()),
});
