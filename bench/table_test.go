package bench

import "testing"

func TestTables(t *testing.T) {
	const size, rate, pairs = 8, 4e6, 3
	for args, want := range map[string]string{
		"latency --digits 4": `# MPI Latency Test
# Size            Latency (us)
8                       0.1250
`,
		"bw -c": `# MPI Bandwidth Test
# Size        Bandwidth (MB/s)          Validation
8                        32.00                Pass
`,
		"bibw": `# MPI Bi-Directional Bandwidth Test
# Size        Bandwidth (MB/s)
8                        64.00
`,
		"mbw_mr -W 16": `# MPI Multiple Bandwidth / Message Rate Test
# [ pairs: 3 ] [ window size: 16 ]
# Size                    MB/s          Messages/s
8                        32.00          4000000.00
`,
	} {
		o := mustParse(t, args)
		if got := header(o, pairs) + row(o, size, rate, 0); got != want {
			t.Errorf("%s gives\n%swant\n%s", args, got, want)
		}
	}
}
