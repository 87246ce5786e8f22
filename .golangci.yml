version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    staticcheck:
      # Errors that reach the user are whole sentences.
      checks: [all, -ST1005]
    revive:
      enable-default-rules: true
      rules:
        - name: error-strings
          disabled: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
