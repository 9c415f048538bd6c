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
	registry.MustRegister(prom.Collector(m.Refresh))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	m.server = &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = m.server.Serve(listener) }() // until Close
	m.Say("metrics are at http://%s/metrics", listener.Addr())
	return nil
}

// Refresh asks for every rank's usage. One that does not answer keeps its last.
func (m *Monitor) Refresh() map[int]*observe.Usage {
	for rank, answer := range m.ask(observe.TopicUsage) {
		m.keep(rank, observe.Decode[observe.Usage](answer.Data), false)
	}
	return m.known()
}
