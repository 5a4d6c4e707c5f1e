name: Assay

on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  DENO_VERSION: "2.9.6"

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
          cache: true
      - run: deno fmt --check
      - run: deno lint
      - name: Check the types of the source, which the specs are part of
        run: |
          git ls-files '*.ts' ':!:*.test.ts' ':!:tests/' | xargs deno check specs/ template/
          deno doc --lint mod.ts
      - name: Test the specs, and check that the committed report is current
        run: |
          deno task report
          test -z "$(git status --porcelain artifacts | tee /dev/stderr)"
      - name: Run the other tests
        # The runner has Chrome. With this variable, a missing tool is a failure.
        env:
          ASSAY_REQUIRE_TOOLS: "1"
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends parallel python3-sklearn r-base-core
          deno task test
      - uses: actions/upload-pages-artifact@v4
        with:
          path: artifacts

      - name: Build the failing report and its diff
        if: failure()
        # Both commands exit with 1 when they have something to show.
        run: |
          git restore artifacts
          deno task assay run --out failing/report || test $? = 1
          deno task assay diff artifacts failing/report --out failing/diff || test $? = 1
      - uses: actions/upload-artifact@v5
        if: failure()
        with:
          name: failing-report
          path: failing

  deploy:
    needs: test
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  audit:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
          cache: true
      # Each night has seeds of its own. The verdict is left to the merge, which sees them all.
      - run: >-
          deno task assay audit --seeds 200 --first-seed "$((GITHUB_RUN_NUMBER * 1000))"
          --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --out shards/${{ matrix.shard }}.jsonl || test $? = 1
      - uses: actions/upload-artifact@v5
        with:
          name: shard-${{ matrix.shard }}
          path: shards

  merge:
    needs: audit
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
          cache: true
      - uses: actions/download-artifact@v6
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - run: deno task assay merge shards/*.jsonl --out audit.jsonl
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: audit
          path: audit.jsonl
