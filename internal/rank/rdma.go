package rank

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/btl/rdma"
	"github.com/gorun-mpi/mpi/internal/params"
)

var rdmaComponent = component{name: "rdma", prepare: prepareRDMA, reaches: reachesByRDMA, open: openRDMA, describe: describeRDMA}

// A rank with no verbs publishes this for its fabric.
const noFabric = "-"

// rdmaChoice is the provider that a rank has settled on.
type rdmaChoice struct {
	soft   bool
	fabric string // if it has verbs
	why    error  // it has not
}

func rdmaPort(settings params.Settings) rdma.Port {
	return rdma.Port{
		Device: params.RDMADevice.In(settings), Number: params.RDMAPort.In(settings),
		MTU: params.RDMAMTU.In(settings), GID: params.RDMAGIDIndex.In(settings) + 1,
	}
}

func hostDevices() []string {
	paths, _ := filepath.Glob("/sys/class/infiniband/*")
	for i, path := range paths {
		paths[i] = filepath.Base(path)
	}
	return paths
}

// WantsVerbs reports whether a program that gorun builds for a job should have
// the tag verbs: because that is asked for, or is likely to be used and can be built.
func WantsVerbs(env []string, manyHosts bool) bool {
	settings, err := params.FromEnv(env)
	if err != nil || !slices.Contains(params.BTL.In(settings), "rdma") {
		return false
	}
	if provider := params.RDMAProvider.In(settings); provider != "auto" {
		return provider == "verbs"
	}
	_, err = os.Stat("/usr/include/infiniband/verbs.h")
	return err == nil && len(hostDevices()) > 0 && (manyHosts || params.AsksFor(settings, "rdma"))
}

// prepareRDMA never chooses soft unless it, or RDMA, was asked for by name.
func prepareRDMA(s *site) error {
	provider, asked := params.RDMAProvider.In(s.settings), params.AsksFor(s.settings, "rdma")
	choice := &s.rdma
	if provider != "soft" {
		choice.fabric, choice.why = rdma.Fabric(rdmaPort(s.settings))
	}
	switch devices := hostDevices(); {
	case provider == "verbs" && choice.why != nil:
		return choice.why
	case provider == "soft":
		choice.soft = true
	case choice.why == nil:
	case asked && s.onMachine() == s.Size:
		choice.soft = true
		s.noteOnce(fmt.Sprintf("rdma uses its soft provider, which only emulates a device, because %v", choice.why))
	case len(devices) > 0:
		s.noteOnce(fmt.Sprintf("passing over the RDMA device %s, because %v", devices[0], choice.why))
	}
	if choice.fabric == "" {
		return s.Publish("fabric", []byte(noFabric))
	}
	return s.Publish("fabric", []byte(choice.fabric))
}

func reachesByRDMA(s *site, peer int, settled bool) bool {
	switch {
	case s.rdma.soft:
		return s.Hosts[peer] == s.Hosts[s.Rank]
	case s.rdma.fabric == "" || !settled:
		return s.rdma.fabric != ""
	}
	theirs, err := s.Lookup(peer, "fabric")
	return err == nil && string(theirs) == s.rdma.fabric
}

func openRDMA(s *site) (btl.Transport, error) {
	config := rdma.Config{
		Rank: s.Rank, Size: s.Size, Secret: s.Secret, Heap: s.heap, Launcher: s.LauncherPID, Notice: s.note,
		EagerLimit: params.RDMAEagerLimit.In(s.settings), Credits: params.RDMACredits.In(s.settings),
		GetLimit: params.RDMAGetLimit.In(s.settings), GetAlignment: params.RDMAGetAlignment.In(s.settings),
		MaxPinned: params.RDMAMaxPinned.In(s.settings), Port: rdmaPort(s.settings),
		ConnectTimeout: params.TCPConnectTimeout.In(s.settings), PeerTimeout: params.TCPPeerTimeout.In(s.settings),
	}
	var err error
	if s.rdma.soft {
		config.Soft = s.ranksWhere(func(peer int) bool { return s.Hosts[peer] == s.Hosts[s.Rank] })
	} else if config.Listeners, config.Addresses, err = s.listen("rdma"); err != nil {
		return nil, err
	}
	transport, err := rdma.New(config, s.wake)
	if err != nil {
		return nil, errors.Join(err, closeAll(config.Listeners))
	}
	s.footprint.pinned, s.footprint.work = transport.Pinned, transport
	return transport, nil
}

func describeRDMA(w io.Writer, settings params.Settings, _ int) error {
	fabric, err := rdma.Fabric(rdmaPort(settings))
	if err == nil {
		_, err = fmt.Fprintf(w, "usable through verbs, on %s\n", fabric)
		return err
	}
	_, err = fmt.Fprintf(w, "only as the soft emulation, on one host and when asked for: %v; the RDMA devices here are %q\n", err, hostDevices())
	return err
}
