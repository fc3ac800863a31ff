# Copy to .github/workflows/ccfx.yml, and set the variable CCFX_REPOSITORY to the owner/name of your copy of ccfx.
name: ccfx
on: [push, pull_request]
permissions:
  contents: read
jobs:
  effects:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.CCFX_REPOSITORY }}
          path: .ccfx
      - uses: ./.ccfx
        with:
          engine: project
