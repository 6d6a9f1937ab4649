name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4

      # The oldest release that Cargo.toml allows, so that a new lint cannot fail an old commit.
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --component clippy,rustfmt
          rustup default "$version"

      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: ci-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}

      - run: .ci/run
