packages:
  - packages/*
  - bench
  - e2e
  - examples

# Any `pnpm <script>` installs first, so a fresh clone needs no set-up step.
verifyDepsBeforeRun: install

# Any pnpm 10 works. By default, pnpm would download the exact version in `packageManager`, which Turborepo requires.
# That download fails on a registry mirror that serves no signatures.
managePackageManagerVersions: false

# The runner finds the workspace's plugins in the root's node_modules. The root cannot list them as dependencies: npm
# installs those when it is given the git URL, and does not know `workspace:`.
publicHoistPattern:
  - "@outfall/*"

# None of these needs its install script: they only build optional native speed-ups or print notices.
ignoredBuiltDependencies:
  - cpu-features
  - esbuild
  - protobufjs
  - ssh2
