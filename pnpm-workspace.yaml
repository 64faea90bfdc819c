packages:
  - packages/*
  - bench
  - e2e
  - examples

# Any `pnpm <script>` installs first, so a fresh clone needs no set-up step.
verifyDepsBeforeRun: install

# None of these needs its install script: they only build optional native speed-ups or print notices.
ignoredBuiltDependencies:
  - cpu-features
  - esbuild
  - protobufjs
  - ssh2
