package bench

import "slices"

type benchmark struct {
	name, title string
	summary     string // empty in a family that has one for all
	ranks       rankRule
	windowed    bool   // keeps a window of messages in flight, not one
	sizes       [2]int // the default range, if it has one of its own
	oneSize     bool   // and takes no other
	unchecked   bool   // has no validation

	small, large effort // up to largestSmallSize, and above it
	measure      measurer
	columns      []string
}

type effort struct{ iterations, warmup int }

type rankRule uint8

const (
	exactlyTwo rankRule = iota
	pairs
	twoOrMore
	anyNumber
)

func headings(columns ...string) []string { return columns }

// The default efforts are OSU's.
var pairBenchmarks = []benchmark{
	{
		name: "latency", title: "Latency", summary: "half the round trip of a blocking ping-pong",
		small: effort{10000, 100}, large: effort{1000, 10},
		measure: betweenPairs(pingPong, halfRoundTrip), columns: headings("Latency (us)"),
	},
	{
		name: "bw", title: "Bandwidth", windowed: true, summary: "bandwidth one way: a window of sends, then one reply",
		small: effort{100, 10}, large: effort{20, 2},
		measure: betweenPairs(stream, megabytes), columns: headings("Bandwidth (MB/s)"),
	},
	{
		name: "bibw", title: "Bi-Directional Bandwidth", windowed: true, summary: "bandwidth both ways at once",
		small: effort{100, 10}, large: effort{20, 2},
		measure: betweenPairs(streamBothWays, megabytesBothWays), columns: headings("Bandwidth (MB/s)"),
	},
	{
		name: "mbw_mr", title: "Multiple Bandwidth / Message Rate", windowed: true, ranks: pairs,
		summary: "total bandwidth and message rate of N/2 pairs of ranks",
		small:   effort{100, 10}, large: effort{20, 2},
		measure: betweenPairs(stream, megabytes, messages), columns: headings("MB/s", "Messages/s"),
	},
	{
		name: "multi_lat", title: "Multi Latency", ranks: pairs, summary: "mean latency of N/2 pairs at once",
		small: effort{10000, 100}, large: effort{1000, 10},
		measure: betweenPairs(pingPong, halfRoundTrip), columns: headings("Latency (us)"),
	},
}

var benchmarks = slices.Concat(pairBenchmarks, specialBenchmarks(), collectiveBenchmarks(), pollingBenchmarks(), oneSidedBenchmarks())
