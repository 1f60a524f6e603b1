# Save as .github/workflows/docs.yml. Replace OWNER/docgen@REF with the repository that holds
# docgen, and a tag or commit of it.
name: Documentation

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  docgen:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # --since needs the history
      - id: docgen
        uses: OWNER/docgen@REF
        with:
          fail-under-changed: 100
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.docgen.outputs.reports }}
        with:
          name: documentation-coverage
          path: ${{ steps.docgen.outputs.reports }}
