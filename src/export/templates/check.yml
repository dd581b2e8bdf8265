# Verifies every problem under cases/ on each push.
#
# Set the repository variable DAUBER_GIT_URL to the git URL that you install dauber from, under
# Settings > Secrets and variables > Actions > Variables. DAUBER_GIT_REV, if set, pins a commit or a tag.
name: Check the cases

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/cache@v5
        with:
          path: ~/.dauber
          key: dauber-${{ runner.os }}-${{ vars.DAUBER_GIT_REV }}
      - name: Install dauber
        env:
          URL: ${{ vars.DAUBER_GIT_URL }}
          REV: ${{ vars.DAUBER_GIT_REV }}
        run: |
          if [ -z "$URL" ]; then
            echo "::error::Set the repository variable DAUBER_GIT_URL to the git URL that you install dauber from."
            exit 1
          fi
          rustup update stable
          cargo +stable install --locked --root ~/.dauber --git "$URL" ${REV:+--rev "$REV"} dauber
          echo ~/.dauber/bin >>"$GITHUB_PATH"
      - run: dauber check
