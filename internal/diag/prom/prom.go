// Package prom turns the ranks' usage reports into Prometheus metrics. gorun registers a
// [Collector] for the whole job, and package metrics one for a single rank. Users' dashboards
// depend on the metrics' names and labels, so those must not change.
package prom

import (
	"math"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
)

// A Metric describes one metric, for Prometheus and for docs/parameters.md. Every metric has the
// label rank besides its Labels.
type Metric struct {
	Name, Type, Help string
	Labels           []string

	desc *prometheus.Desc
}

// Metrics lists every metric, in the order of declaration.
var Metrics []*Metric

// declare adds a metric to Metrics, with the prefix gorun_ on its name.
func declare(kind, name, help string, labels ...string) *Metric {
	m := &Metric{Name: "gorun_" + name, Type: kind, Help: help, Labels: labels}
	m.desc = prometheus.NewDesc(m.Name, help, append([]string{"rank"}, labels...), nil)
	Metrics = append(Metrics, m)
	return m
}

const (
	counter   = "counter"
	gauge     = "gauge"
	histogram = "histogram"
)

var (
	sentMessages     = declare(counter, "sent_messages_total", "Messages sent, those of collectives included.", "transport")
	sentBytes        = declare(counter, "sent_bytes_total", "Payload sent.", "transport")
	receivedMessages = declare(counter, "received_messages_total",
		"Messages received, by the protocol that carried their last bytes: eager, get, put or send.", "transport", "protocol")
	receivedBytes = declare(counter, "received_bytes_total", "Payload received, by the protocol that carried it.", "transport", "protocol")
	sizes         = declare(histogram, "received_message_size_bytes", "Sizes of the messages received.")
	fallbacks     = declare(counter, "ladder_fallbacks_total",
		"Ranges of messages that moved down the ladder: get_unavailable, put_unavailable or out_of_resources.", "reason")
	retries         = declare(counter, "ladder_retries_total", "Retries of a registration, get or put that was out of resources.")
	queueDepth      = declare(gauge, "queue_depth", "Posted receives, unexpected messages, and transfers under way.", "queue")
	unexpectedBytes = declare(gauge, "unexpected_bytes", "Memory held for messages that no receive has matched.")
	poolBytes       = declare(gauge, "pool_bytes", "Shared memory: the transport's queues, and the heap behind Alloc.", "pool")
	pinnedBytes     = declare(gauge, "pinned_bytes", "Memory registered for RDMA.")
	waitSeconds     = declare(counter, "wait_seconds_total", "Time with a goroutine blocked in the library, after its first few microseconds.")
)

// A Collector is a prometheus.Collector. The function is called at each scrape, and returns the
// usage of the ranks to be reported, by rank.
type Collector func() map[int]*observe.Usage

// Describe implements prometheus.Collector. It describes nothing, which makes this an unchecked
// collector, so that the collectors of several ranks can share a registry.
func (Collector) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (c Collector) Collect(out chan<- prometheus.Metric) {
	for rank, u := range c() {
		s := rankSamples{out, strconv.Itoa(rank)}
		s.traffic(u)
		for reason, count := range u.Fallbacks {
			s.add(fallbacks, float64(count), reason)
		}
		s.add(retries, float64(u.Retries))
		s.add(queueDepth, float64(u.Posted), "posted")
		s.add(queueDepth, float64(u.Unexpected), "unexpected")
		s.add(queueDepth, float64(u.Transfers), "transfers")
		s.add(unexpectedBytes, float64(u.UnexpectedBytes))
		s.add(poolBytes, float64(u.PoolBytes), "queues")
		s.add(poolBytes, float64(u.HeapBytes), "heap")
		s.add(pinnedBytes, float64(u.PinnedBytes))
		s.add(waitSeconds, u.Waited.Seconds())
	}
}

// A rankSamples sends one rank's samples to a scrape.
type rankSamples struct {
	out  chan<- prometheus.Metric
	rank string
}

// add sends one sample of a counter or a gauge. labels are the values of m.Labels.
func (s rankSamples) add(m *Metric, value float64, labels ...string) {
	kind := prometheus.GaugeValue
	if m.Type == counter {
		kind = prometheus.CounterValue
	}
	metric, err := prometheus.NewConstMetric(m.desc, kind, value, append([]string{s.rank}, labels...)...)
	if err != nil {
		metric = prometheus.NewInvalidMetric(m.desc, err)
	}
	s.out <- metric
}

// sizeBuckets is the number of buckets in the histogram of sizes. Their bounds are the powers of 4
// from 1 B to 1 GiB.
const sizeBuckets = 16

// traffic sends the counters of messages and bytes for each transport, and the histogram of sizes.
func (s rankSamples) traffic(u *observe.Usage) {
	var bytes, messages uint64
	for transport, link := range u.ByTransport() {
		s.add(sentMessages, float64(link.Sent.Messages), transport)
		s.add(sentBytes, float64(link.Sent.Bytes), transport)
		for i, tally := range link.Received {
			s.add(receivedMessages, float64(tally.Messages), transport, observe.Protocols[i])
			s.add(receivedBytes, float64(tally.Bytes), transport, observe.Protocols[i])
			bytes += tally.Bytes
		}
	}
	buckets := map[float64]uint64{}
	for class, count := range u.Sizes {
		messages += count // Prometheus's buckets are cumulative
		if class < sizeBuckets {
			buckets[math.Pow(4, float64(class))] = messages
		}
	}
	s.out <- prometheus.MustNewConstHistogram(sizes.desc, messages, float64(bytes), buckets, s.rank)
}
