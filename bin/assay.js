#!/usr/bin/env -S npx -y deno@2.9.6 run -A --node-modules-dir=manual --ext=js
// Deno comes through npx. As a dependency its binary would shadow `deno` in the user's own tasks.
import "../dist/verify/cli/main.js";
