name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  platform:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: linux-x64 }
          - { os: ubuntu-24.04-arm, target: linux-arm64 }
          - { os: macos-26-intel, target: darwin-x64 }
          - { os: macos-26, target: darwin-arm64 }
          - { os: windows-2025, target: win32-x64, extension: .exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: dimgrade${{ matrix.extension }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - run: rustup default 1.95
      - if: runner.os == 'Linux'
        run: .ci/build-linux dist dist
      - if: runner.os != 'Linux'
        run: |
          cargo build --locked --profile dist
          python -m pip wheel --no-deps --wheel-dir dist ./bindings/python
      - name: Try the program, and pack it
        run: |
          "target/dist/$PROGRAM" grade fixtures/demo/roof.reply.md --json | grep '"verdict":"correct"'
          tar -czf "dist/dimgrade-$TARGET.tar.gz" LICENSE-MIT LICENSE-APACHE -C target/dist "$PROGRAM"
      - name: Package the extension with the server inside
        working-directory: editors/vscode
        run: |
          npm ci
          npm run package:platform -- "$TARGET" "../../target/dist/$PROGRAM"
          mv "dimgrade-$TARGET.vsix" ../../dist
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links dist dimgrade
          python -c 'import dimgrade; assert dimgrade.grade("3960 J/s", "3.96 kW").verdict == "correct"'
          dimgrade convert "3960 J/s" kW
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup default 1.95
      - run: mkdir dist && bindings/web/build dist/dimgrade.html
      - run: bindings/web/build --checker dist/dimgrade-check.html
      - name: Package the extension for any other platform
        working-directory: editors/vscode
        run: npm ci && npm run package && mv dimgrade.vsix ../../dist
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [platform, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
