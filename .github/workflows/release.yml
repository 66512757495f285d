name: Release

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency: release

env:
  TURBO_TELEMETRY_DISABLED: "1"

jobs:
  pack:
    # docs/releasing.md says what must be done before this variable is set.
    if: vars.NPM_PUBLISH == 'true' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 40
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: pnpm/action-setup@v6
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - run: pnpm install --frozen-lockfile
      - run: pnpm check
      - run: pnpm release:pack "$RUNNER_TEMP/tarballs"
      - uses: actions/upload-artifact@v6
        with:
          name: tarballs
          path: ${{ runner.temp }}/tarballs
          if-no-files-found: error

  # It installs nothing, so no dependency's code runs beside the OIDC token.
  publish:
    needs: pack
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: npm
    permissions:
      contents: write # for the tags
      id-token: write # for npm's trusted publishing and provenance
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v7
        with:
          name: tarballs
          path: ${{ runner.temp }}/tarballs
      - run: node tooling/src/release/publish.ts "$RUNNER_TEMP/tarballs"
        env:
          NPM_CONFIG_PROVENANCE: "true"
      - name: Push the tags of what was published, also after a failure
        if: ${{ !cancelled() }}
        run: git push origin --tags
