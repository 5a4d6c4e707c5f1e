#!/usr/bin/env bash
# Installs the committed code in an empty folder by each route, and works there as a new user would.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet . "$scratch/assay"
cd "$scratch"

use() (
  cd "$1"
  deno test specs/
  deno task report
  test -s artifacts/index.html
  test -s artifacts/assets/runner.js
  if grep --recursive --files-with-matches 'class="not-live"' artifacts; then exit 1; fi
  # With no types, this would be accepted.
  echo 'import { claim } from "@assay/assay"; claim.mean("typed", { theory: "1" });' >typed.ts
  if deno check typed.ts 2>typed.log; then exit 1; fi
  grep --quiet TS2322 typed.log
)

with_npm() (
  mkdir "$1" && cd "$1"
  npm init --yes >/dev/null
  npm install --no-audit --no-fund "$2"
  npx assay init "$3" "${@:4}"
  use "$3"
  cd "$3" && "$scratch/$1/node_modules/.bin/assay" list >/dev/null
)

# Passes only if the command fails and its output matches the pattern.
fails_with() {
  if "${@:2}" >failed.log 2>&1 || ! grep --quiet -E "$1" failed.log; then
    cat failed.log
    echo "Expected a failure that says: $1" >&2
    return 1
  fi
}

with_other_runners() (
  mkdir runners && cd runners
  echo '{ "type": "module" }' >package.json
  npm install --no-audit --no-fund "$1"
  packages=$(npm ls --all --parseable | tail -n +2 | wc -l)
  echo "$packages packages are installed"
  test "$packages" -le 60
  node -e 'const t = performance.now(); import("@assay/assay/claims").then(() =>
    console.log("The light entry point imports in", Math.round(performance.now() - t), "ms"))'

  npm install --no-audit --no-fund vitest@4 d3-random lodash
  cp "$scratch/assay/tests/package/checks.js" .
  for runner in node:test vitest; do
    echo "import { test } from '$runner'; import { checks } from './checks.js';
      for (const [name, check] of Object.entries(checks)) test(name, check);" >"${runner%:*}.test.js"
  done
  node20=(npx -y node@20 --test) node22=(npx -y node@22 --test) vitest=(npx vitest run vitest.test.js)

  "${node20[@]}" --test-name-pattern='^(probability|distribution|awaited|root)$' node.test.js
  fails_with "Node 20 has no snapshots" "${node20[@]}" node.test.js
  STORE=1 "${node22[@]}" --test-update-snapshots node.test.js >/dev/null
  "${node22[@]}" node.test.js
  STORE=1 "${vitest[@]}" -u >/dev/null
  "${vitest[@]}"
  for check in probability distribution awaited; do
    FAULT=$check fails_with REFUTED "${node20[@]}" --test-name-pattern=$check node.test.js
    FAULT=$check fails_with REFUTED "${vitest[@]}"
  done
  FAULT=snapshot fails_with "now value.slope = 1.42421" "${node22[@]}" node.test.js
  FAULT=snapshot fails_with "now value.slope = 1.42421" "${vitest[@]}"

  sed -n '/^```js samplers.test.js$/,/^```$/{/^```/!p}' "$scratch/assay/docs/testing-a-sampler.md" >samplers.test.js
  npx vitest run samplers.test.js
)

(cd assay && npm pack --silent --pack-destination ..)
echo "== From the tarball, under node --test and Vitest"
with_other_runners "$scratch"/assay-assay-*.tgz
if [ "${1-}" = --runners-only ]; then exit; fi

echo "== From a clone, with only Deno"
(cd assay && deno task assay init ../from-clone)
use from-clone

echo "== From git"
with_npm from-git "git+file://$scratch/assay" .

echo "== From the tarball: the whole book, in a folder elsewhere"
with_npm from-tarball "$scratch"/assay-assay-*.tgz "../the book" --book
(cd from-tarball && npx assay check folds "$scratch"/assay/tests/fixtures/solutions/{plain.js,loops.py})
# The renderers' versions are free to differ there, and so is their markup.
diff --recursive --brief --exclude='*.html' --exclude='*.svg' --exclude=spec.js --exclude=assets --exclude=assay-files.txt \
  assay/artifacts "the book/artifacts"
