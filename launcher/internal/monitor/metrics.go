package monitor

import (
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/prom"
)

// serveMetrics starts the HTTP server for /metrics. Each scrape asks the ranks for their usage.
func (m *Monitor) serveMetrics() error {
	address := m.Metrics
	if _, err := strconv.Atoi(address); err == nil {
		address = net.JoinHostPort("127.0.0.1", address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("--metrics takes a free port, or HOST:PORT: %w", err)
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(prom.Collector(m.RefreshUsage))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	m.server = &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = m.server.Serve(listener) }() // until Close
	m.Logf("metrics are at http://%s/metrics", listener.Addr())
	return nil
}

// RefreshUsage asks every rank for its usage, and returns the latest usage by rank. For a rank that
// does not answer, that is whatever it sent last.
func (m *Monitor) RefreshUsage() map[int]*observe.Usage {
	for rank, answer := range m.ask(observe.TopicUsage) {
		m.storeUsage(rank, observe.Decode[observe.Usage](answer.Data), false)
	}
	return m.usageSnapshot()
}
