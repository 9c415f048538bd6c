version: "2"

run:
  build-tags: [system, verbs]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard: # imports point down only
      rules:
        pml:
          list-mode: strict
          files: ["**/pml/*.go", "!$test"]
          allow: [cmp, encoding/binary, errors, fmt, iter, math, slices, github.com/gorun-mpi/mpi/btl$, github.com/gorun-mpi/mpi/internal/cpu$, github.com/gorun-mpi/mpi/internal/fifo$]
        btl:
          list-mode: lax
          files: ["**/btl/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi$
            - pkg: github.com/gorun-mpi/mpi/pml
            - pkg: github.com/gorun-mpi/mpi/launcher
            - pkg: github.com/gorun-mpi/mpi/internal/coll
            - pkg: github.com/gorun-mpi/mpi/internal/rank
            - pkg: github.com/gorun-mpi/mpi/internal/progress
        mpool:
          list-mode: lax
          files: ["**/mpool/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi
              desc: a transport hands the pool its needs
        progress-and-collectives:
          list-mode: lax
          files: ["**/internal/progress/**", "**/internal/coll/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi$
            - pkg: github.com/gorun-mpi/mpi/btl/
            - pkg: github.com/gorun-mpi/mpi/internal/rank
        launcher:
          list-mode: lax
          files: ["**/launcher/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi$
              desc: the launcher knows nothing of messages
            - pkg: github.com/gorun-mpi/mpi/btl
            - pkg: github.com/gorun-mpi/mpi/pml
            - pkg: github.com/gorun-mpi/mpi/mpool
            - pkg: github.com/gorun-mpi/mpi/internal/rank
            - pkg: github.com/gorun-mpi/mpi/internal/progress
  exclusions:
    rules:
      - path: _test\.go
        linters: [gocognit]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/gorun-mpi/mpi]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
