version: "2"

run:
  build-tags: [system, verbs, fakeverbs]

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
          allow: [cmp, encoding/binary, errors, fmt, iter, math, slices, github.com/gorun-mpi/mpi/btl$, github.com/gorun-mpi/mpi/internal/cpu$, github.com/gorun-mpi/mpi/internal/fifo$, github.com/gorun-mpi/mpi/internal/signature$]
        utilities: # these import nothing of ours
          list-mode: lax
          files: ["**/mpool/**", "**/internal/cpulimit/**", "**/internal/failures/**", "**/internal/fifo/**", "**/internal/params/**", "**/internal/signature/**", "**/internal/uptime/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi
        cpu: # nor does this, but for its model
          list-mode: lax
          files: ["**/internal/cpu/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi
          allow:
            - github.com/gorun-mpi/mpi/internal/cpu/tso$
        diagnostics: # both a rank and the launcher use these
          list-mode: lax
          files: ["**/internal/diag/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi
          allow:
            - github.com/gorun-mpi/mpi/internal/diag/
        transports: # they know nothing of messages
          list-mode: lax
          files: ["**/btl/**", "**/internal/transport/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi
          allow:
            - github.com/gorun-mpi/mpi/btl
            - github.com/gorun-mpi/mpi/mpool$
            - github.com/gorun-mpi/mpi/internal/transport/
            - github.com/gorun-mpi/mpi/internal/cpu$
            - github.com/gorun-mpi/mpi/internal/diag/limits$
            - github.com/gorun-mpi/mpi/internal/fifo$
            - github.com/gorun-mpi/mpi/internal/uptime$
        startup: # it runs before there is a transport
          list-mode: lax
          files: ["**/internal/startup/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi
          allow:
            - github.com/gorun-mpi/mpi/internal/startup/
            - github.com/gorun-mpi/mpi/internal/cpulimit$
            - github.com/gorun-mpi/mpi/internal/params$
            - github.com/gorun-mpi/mpi/internal/transport/encrypt$
            - github.com/gorun-mpi/mpi/internal/transport/handshake$
            - github.com/gorun-mpi/mpi/internal/uptime$
        progress: # it names no transport
          list-mode: lax
          files: ["**/internal/progress/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi
          allow:
            - github.com/gorun-mpi/mpi/btl$
            - github.com/gorun-mpi/mpi/pml$
            - github.com/gorun-mpi/mpi/internal/cpu$
            - github.com/gorun-mpi/mpi/internal/fifo$
            - github.com/gorun-mpi/mpi/internal/transport/presence$
        services: # collectives, one-sided calls and the modes of sending name no transport, nor each other
          list-mode: lax
          files: ["**/internal/buffered/**", "**/internal/coll/**", "**/internal/datatype/**", "**/internal/onesided/**", "**/internal/partitioned/**", "**/internal/reduce/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi
          allow:
            - github.com/gorun-mpi/mpi/btl$
            - github.com/gorun-mpi/mpi/mpool$
            - github.com/gorun-mpi/mpi/pml$
            - github.com/gorun-mpi/mpi/internal/cpu$
            - github.com/gorun-mpi/mpi/internal/datatype$
            - github.com/gorun-mpi/mpi/internal/diag/ranges$
            - github.com/gorun-mpi/mpi/internal/failures$
            - github.com/gorun-mpi/mpi/internal/fifo$
            - github.com/gorun-mpi/mpi/internal/progress$
            - github.com/gorun-mpi/mpi/internal/reduce$
            - github.com/gorun-mpi/mpi/internal/signature$
        rank: # the API and the launcher are above it
          list-mode: lax
          files: ["**/internal/rank/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi$
            - pkg: github.com/gorun-mpi/mpi/launcher
        binding: # it has no cgo, and the launcher is above it
          list-mode: lax
          files: ["**/libmpi/internal/binding/**", "**/libmpi/internal/typemap/**"]
          deny:
            - pkg: C$
            - pkg: github.com/gorun-mpi/mpi/launcher
        launcher: # it knows nothing of messages
          list-mode: lax
          files: ["**/launcher/**", "!$test"]
          deny:
            - pkg: github.com/gorun-mpi/mpi
          allow:
            - github.com/gorun-mpi/mpi/launcher/internal/
            - github.com/gorun-mpi/mpi/internal/cpulimit$
            - github.com/gorun-mpi/mpi/internal/diag/
            - github.com/gorun-mpi/mpi/internal/startup/pmi$
            - github.com/gorun-mpi/mpi/internal/transport/encrypt$
  exclusions:
    rules:
      - path: _test\.go
        linters: [gocognit]
      - path: libmpi/internal/binding/ # the generated code fixes the signatures
        linters: [unparam]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/gorun-mpi/mpi]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
