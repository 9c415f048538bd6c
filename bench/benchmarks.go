package bench

import (
	"context"
	"fmt"
)

type benchmark struct {
	name, title, summary string
	windowed             bool // keeps a window of messages in flight, not one
	manyPairs            bool
	small, large         effort // up to largestSmallSize, and above it
	iterate              func(ctx context.Context, e *exchange, iterations int) error
	columns              []column
}

type effort struct{ iterations, warmup int }

type column struct {
	heading string
	// rate is the whole job's messages a second, a round trip counting as one.
	value func(size int, rate float64) float64
}

// The default efforts are OSU's.
var benchmarks = []benchmark{
	{
		name: "latency", title: "Latency",
		summary: "half the round trip of a blocking ping-pong",
		small:   effort{10000, 100}, large: effort{1000, 10},
		iterate: pingPong,
		columns: []column{{"Latency (us)", halfRoundTrip}},
	},
	{
		name: "bw", title: "Bandwidth", windowed: true,
		summary: "bandwidth one way: a window of sends, then one reply",
		small:   effort{100, 10}, large: effort{20, 2},
		iterate: stream,
		columns: []column{{"Bandwidth (MB/s)", megabytes}},
	},
	{
		name: "bibw", title: "Bi-Directional Bandwidth", windowed: true,
		summary: "bandwidth both ways at once",
		small:   effort{100, 10}, large: effort{20, 2},
		iterate: streamBothWays,
		columns: []column{{"Bandwidth (MB/s)", megabytesBothWays}},
	},
	{
		name: "mbw_mr", title: "Multiple Bandwidth / Message Rate", windowed: true, manyPairs: true,
		summary: "total bandwidth and message rate of N/2 pairs of ranks",
		small:   effort{100, 10}, large: effort{20, 2},
		iterate: stream,
		columns: []column{{"MB/s", megabytes}, {"Messages/s", messages}},
	},
}

func halfRoundTrip(_ int, rate float64) float64        { return 1e6 / rate / 2 }
func megabytes(size int, rate float64) float64         { return float64(size) * rate / 1e6 }
func megabytesBothWays(size int, rate float64) float64 { return 2 * megabytes(size, rate) }
func messages(_ int, rate float64) float64             { return rate }

func (b benchmark) checkRanks(ranks int) error {
	switch {
	case b.manyPairs && ranks%2 != 0:
		return fmt.Errorf("%s needs an even number of ranks, not %d: change -n", b.name, ranks)
	case !b.manyPairs && ranks != 2:
		return fmt.Errorf("%s needs 2 ranks, not %d: change -n", b.name, ranks)
	}
	return nil
}
