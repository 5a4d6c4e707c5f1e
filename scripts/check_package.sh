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

echo "== From a clone, with only Deno"
(cd assay && deno task assay init ../from-clone)
use from-clone

echo "== From git"
with_npm from-git "git+file://$scratch/assay" .

echo "== From the tarball: the whole book, in a folder elsewhere"
(cd assay && npm pack --silent --pack-destination ..)
with_npm from-tarball "$scratch"/assay-assay-*.tgz "../the book" --book
# The renderers' versions are free to differ there, and so is their markup.
diff --recursive --brief --exclude='*.html' --exclude='*.svg' --exclude=assets --exclude=assay-files.txt \
  assay/artifacts "the book/artifacts"
