name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container: # as in ci.yml
      image: golang:1.26-bookworm
      options: --init --shm-size 2g --cap-add SYS_ADMIN --cap-add NET_ADMIN --security-opt apparmor=unconfined
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: scripts/test-release
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          if-no-files-found: error
          path: |
            dist/*.tar.gz
            dist/*.zip
            dist/checksums.txt

  # Only this job may write, and it runs none of the project's code.
  draft:
    needs: [check, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: archives
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
