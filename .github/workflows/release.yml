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

  # It builds nothing and runs no install script, so only pnpm and the locked Changesets run beside the OIDC token.
  # `pnpm test:release` reads this job's commands and variables from here, and runs them.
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
      - uses: pnpm/action-setup@v6
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - run: pnpm install --frozen-lockfile --ignore-scripts --filter pi-lean
      - uses: actions/download-artifact@v7
        with:
          name: tarballs
          path: ${{ runner.temp }}/tarballs
      - run: node tooling/src/release/publish.ts "$RUNNER_TEMP/tarballs"
        env:
          # Changesets publishes through pnpm, which ignores NPM_CONFIG_PROVENANCE.
          PNPM_CONFIG_PROVENANCE: "true"
          # Its tags are annotated, so they need a tagger.
          GIT_COMMITTER_NAME: github-actions[bot]
          GIT_COMMITTER_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
      - name: Push the tags of what was published, also after a failure
        if: ${{ !cancelled() }}
        run: git push origin --tags
