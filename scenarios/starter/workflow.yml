# Fails a pull request that shifts the balance.
#
# Unless the runner already has houserule, it is built from HOUSERULE_GIT below, and then cached.
# If there is no address between the quotes, put one there, or set a repository variable of that
# name. Set HOUSERULE_TAG in the same way to stay on one release.
name: Balance

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

env:
  HOUSERULE_GIT: ${{ vars.HOUSERULE_GIT || '@GIT@' }}
  HOUSERULE_TAG: ${{ vars.HOUSERULE_TAG || '' }}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4

      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: ~/.cargo/bin/houserule
          key: houserule-@VERSION@-${{ runner.os }}-${{ env.HOUSERULE_GIT }}-${{ env.HOUSERULE_TAG }}

      - id: install
        name: Install houserule
        run: |
          if command -v houserule; then exit 0; fi
          if [ -z "$HOUSERULE_GIT" ]; then
            echo "::error::Set the repository variable HOUSERULE_GIT to houserule's git address."
            exit 1
          fi
          rustup update stable
          cargo +stable install --locked --git "$HOUSERULE_GIT" ${HOUSERULE_TAG:+--tag "$HOUSERULE_TAG"} houserule
          echo "built=true" >> "$GITHUB_OUTPUT"

      # Saved now, so that a failed check does not throw the build away.
      - if: steps.install.outputs.built
        uses: actions/cache/save@v4
        with:
          path: ~/.cargo/bin/houserule
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Check the balance
        run: houserule check scenarios/*.toml --out "$RUNNER_TEMP/balance"

      - name: Write the summary
        if: ${{ !cancelled() }}
        run: |
          if [ -f "$RUNNER_TEMP/balance/check.md" ]; then
            cat "$RUNNER_TEMP/balance/check.md" >> "$GITHUB_STEP_SUMMARY"
          fi
