package tcp

import (
	"net"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/btl/btltest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// factoryWith returns a factory for btltest.Run, whose ranks listen on loopback and have their
// Config altered by change.
func factoryWith(change func(*Config)) func(*testing.T, []func()) []btl.Transport {
	return func(t *testing.T, wake []func()) []btl.Transport {
		transports, listeners := make([]btl.Transport, len(wake)), make([]net.Listener, len(wake))
		for rank := range wake {
			var err error
			if listeners[rank], err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
				t.Fatal(err)
			}
			config := Config{
				Rank: rank, Size: len(wake), Secret: [32]byte{7}, Listeners: listeners[rank : rank+1],
				Addresses: func(peer int) ([]net.Addr, error) { return []net.Addr{listeners[peer].Addr()}, nil },
				Links:     1, EagerLimit: 64 << 10, FragmentSize: 1 << 20,
				ConnectTimeout: time.Minute, PeerTimeout: time.Hour, // so no liveness timer hides a lost wake-up
			}
			change(&config)
			if transports[rank], err = New(config, wake[rank]); err != nil {
				t.Fatal(err)
			}
		}
		return transports
	}
}

func TestConformance(t *testing.T) { btltest.Run(t, factoryWith(func(*Config) {})) }

func TestConformanceWithStriping(t *testing.T) {
	btltest.Run(t, factoryWith(func(c *Config) { c.Links, c.EagerLimit, c.FragmentSize = 3, 4<<10, 128<<10 }))
}
