version: "2"
run:
  build-tags: [outages]
linters:
  default: standard
  enable: [copyloopvar, errorlint, misspell, nolintlint, unconvert, unparam, usetesting, wastedassign]
  settings:
    misspell:
      ignore-rules: [prioritiser]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
