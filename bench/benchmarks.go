package bench

import "slices"

// A benchmark describes one test that "gorun bench NAME" can run.
type benchmark struct {
	name, title  string
	summary      string // for the help text; empty if the help lists only the name
	ranks        rankRequirement
	windowed     bool   // keeps a window of messages in flight, not one
	sizes        [2]int // the default smallest and largest size; zeros mean 1 to defaultMaxSize
	fixedSize    bool   // runs only at sizes, even if they are zero, and refuses -m
	noValidation bool   // refuses -c

	small, large iterationCounts // the defaults for sizes up to largestSmallSize, and above it
	measure      measureFunc
	columns      []string
}

// iterationCounts gives the number of timed iterations, and of untimed ones before them.
type iterationCounts struct{ iterations, warmup int }

// A rankRequirement says which job sizes a benchmark accepts.
type rankRequirement uint8

const (
	exactlyTwo rankRequirement = iota
	pairs                      // any even number
	twoOrMore
	anyNumber
)

func headings(columns ...string) []string { return columns }

// pairBenchmarks are OSU's point-to-point benchmarks, with OSU's default iteration counts.
var pairBenchmarks = []benchmark{
	{
		name: "latency", title: "Latency", summary: "half the round trip of a blocking ping-pong",
		small: iterationCounts{10000, 100}, large: iterationCounts{1000, 10},
		measure: betweenPairs(pingPong, halfRoundTrip), columns: headings("Latency (us)"),
	},
	{
		name: "bw", title: "Bandwidth", windowed: true, summary: "bandwidth one way: a window of sends, then one reply",
		small: iterationCounts{100, 10}, large: iterationCounts{20, 2},
		measure: betweenPairs(stream, bandwidth), columns: headings("Bandwidth (MB/s)"),
	},
	{
		name: "bibw", title: "Bi-Directional Bandwidth", windowed: true, summary: "bandwidth both ways at once",
		small: iterationCounts{100, 10}, large: iterationCounts{20, 2},
		measure: betweenPairs(streamBothWays, bandwidthBothWays), columns: headings("Bandwidth (MB/s)"),
	},
	{
		name: "mbw_mr", title: "Multiple Bandwidth / Message Rate", windowed: true, ranks: pairs,
		summary: "total bandwidth and message rate of N/2 pairs of ranks",
		small:   iterationCounts{100, 10}, large: iterationCounts{20, 2},
		measure: betweenPairs(stream, bandwidth, messageRate), columns: headings("MB/s", "Messages/s"),
	},
	{
		name: "multi_lat", title: "Multi Latency", ranks: pairs, summary: "mean latency of N/2 pairs at once",
		small: iterationCounts{10000, 100}, large: iterationCounts{1000, 10},
		measure: betweenPairs(pingPong, halfRoundTrip), columns: headings("Latency (us)"),
	},
}

// benchmarks lists every benchmark.
var benchmarks = slices.Concat(pairBenchmarks, specialBenchmarks(), collectiveBenchmarks(), pollingBenchmarks(), oneSidedBenchmarks())
