package bench

import "testing"

func TestTables(t *testing.T) {
	const size, half = 8, 3
	figures := map[string][]float64{"latency": {0.125}, "bw": {32}, "bibw": {64}, "mbw_mr": {32, 4e6}}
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
		if got := header(o, half) + row(o, size, figures[o.benchmark.name], 0); got != want {
			t.Errorf("%s gives\n%swant\n%s", args, got, want)
		}
	}
}
