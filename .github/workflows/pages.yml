# Publishes the add-in to GitHub Pages. In the repository's settings, set Pages' source to GitHub Actions.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: actions/configure-pages@v5
        id: pages
      - run: npm ci --ignore-scripts
      - run: npm test
      - run: npm run build
      # A deployment replaces every file, so the scripts that an open Excel still needs are carried over.
      - run: >
          node bin/ols-for-excel.js site "https://$HOST$BASE_PATH" build/site
          --keep-published --publisher="$PUBLISHER" --contact="$CONTACT"
        env:
          PUBLISHER: ${{ vars.PUBLISHER }}
          CONTACT: ${{ vars.CONTACT }}
          HOST: ${{ steps.pages.outputs.host }}
          BASE_PATH: ${{ steps.pages.outputs.base_path }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: deployment
