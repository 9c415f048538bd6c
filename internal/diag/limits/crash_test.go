package limits

import (
	"strings"
	"testing"
)

func TestExplainCrash(t *testing.T) {
	for stderr, limit := range map[string]string{
		"runtime: failed to create new OS thread (have 5 already; errno=11)\n":                               "ulimit -u",
		"step 3\nruntime/cgo: pthread_create failed: Resource temporarily unavailable\n":                     "pids.max",
		"fatal error: failed to reserve page summary memory\n":                                               "ulimit -v",
		"fatal error: runtime: out of memory\n":                                                              "vm.max_map_count",
		"runtime: eventfd failed with 24\n":                                                                  "ulimit -n",
		"./a: error while loading shared libraries: libc.so.6: cannot open shared object file: Error 24\n":   "ulimit -n",
		"./a: error while loading shared libraries: libx.so: cannot open shared object file: No such file\n": "",
		"fatal error: concurrent map writes\n":                                                               "",
		"my child said fatal error: runtime: out of memory\n":                                                "",
	} {
		if got := ExplainCrash([]byte(stderr)); !strings.Contains(got, limit) || limit == "" && got != "" {
			t.Errorf("%q: got %q, want %q in it", stderr, got, limit)
		}
	}
}
