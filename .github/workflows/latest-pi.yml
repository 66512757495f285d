name: Latest pi

on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  TURBO_TELEMETRY_DISABLED: "1"

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: pnpm/action-setup@v6
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: >-
          pnpm add --workspace-root --save-dev
          @earendil-works/pi-ai@latest
          @earendil-works/pi-coding-agent@latest
          @earendil-works/pi-tui@latest
      - run: pnpm check
