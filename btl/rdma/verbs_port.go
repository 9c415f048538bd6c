//go:build verbs

package rdma

// #cgo LDFLAGS: -libverbs
// #include "verbs.h"
import "C"

import (
	"errors"
	"fmt"
	"math/bits"
	"net/netip"
	"syscall"
	"unsafe"
)

// HasVerbs reports whether this program was built with the tag verbs.
const HasVerbs = true

// An openPort is an active port of an open device.
type openPort struct {
	name     string
	context  *C.struct_ibv_context
	device   C.struct_ibv_device_attr
	number   int
	attr     C.struct_ibv_port_attr
	mtu      C.enum_ibv_mtu
	gidIndex int
	gid      [16]byte
}

// Fabric describes the network that a port is on, or says why there is no such
// port. Two ranks can connect only if theirs are the same.
func Fabric(want Port) (string, error) {
	p, err := findPort(want)
	if err != nil {
		return "", err
	}
	defer C.ibv_close_device(p.context)
	if p.isEthernet() {
		return "RoCE", nil
	}
	return fmt.Sprintf("InfiniBand subnet %x", p.gid[:8]), nil
}

func (p *openPort) isEthernet() bool { return p.attr.link_layer == C.IBV_LINK_LAYER_ETHERNET }

// findPort returns the first active one that is as wanted.
func findPort(want Port) (*openPort, error) {
	var count C.int
	list, err := C.ibv_get_device_list(&count)
	if list == nil {
		return nil, fmt.Errorf("this host has no RDMA device: %w", err)
	}
	defer C.ibv_free_device_list(list)
	var names []string
	var reasons []error
	for _, device := range unsafe.Slice(list, count) {
		p := &openPort{name: C.GoString(C.ibv_get_device_name(device))}
		if names = append(names, p.name); want.Device != "" && want.Device != p.name || device.transport_type != C.IBV_TRANSPORT_IB {
			continue
		}
		if p.context, err = C.ibv_open_device(device); p.context != nil {
			if err = p.choose(want); err == nil {
				return p, nil
			}
			C.ibv_close_device(p.context)
		}
		reasons = append(reasons, fmt.Errorf("%s: %w", p.name, err))
	}
	if reasons == nil {
		return nil, fmt.Errorf("btl_rdma_device is %q, and none of this host's RDMA devices %q is such an InfiniBand or RoCE one", want.Device, names)
	}
	return nil, errors.Join(reasons...)
}

func (p *openPort) choose(want Port) error {
	if err := check("ibv_query_device", C.ibv_query_device(p.context, &p.device)); err != nil {
		return err
	}
	for p.number = 1; p.number <= int(p.device.phys_port_cnt); p.number++ {
		if want.Number != 0 && want.Number != p.number || C.query_port(p.context, C.uint8_t(p.number), &p.attr) != 0 || p.attr.state != C.IBV_PORT_ACTIVE {
			continue
		}
		if p.mtu = p.attr.active_mtu; want.MTU != 0 {
			p.mtu = min(p.mtu, C.enum_ibv_mtu(bits.Len(uint(want.MTU))-8)) // IBV_MTU_256 is 1
		}
		return p.chooseGID(want.GID - 1)
	}
	return fmt.Errorf("no port is active, of those that btl_rdma_port (%d) allows", want.Number)
}

// chooseGID prefers, on Ethernet, RoCE v2 and an address that routers forward.
func (p *openPort) chooseGID(want int) error {
	best := -1
	for index := range int(p.attr.gid_tbl_len) {
		var entry C.struct_ibv_gid_entry
		if want >= 0 && want != index || C.query_gid(p.context, C.uint32_t(p.number), C.uint32_t(index), &entry) != 0 {
			continue
		}
		gid, score := *(*[16]byte)(unsafe.Pointer(&entry.gid)), 0
		if address := netip.AddrFrom16(gid); entry.gid_type == C.IBV_GID_TYPE_ROCE_V2 {
			if score = 1; address.Is4In6() {
				score = 3
			} else if !address.IsLinkLocalUnicast() {
				score = 2
			}
		}
		if score > best {
			best, p.gidIndex, p.gid = score, index, gid
		}
	}
	if best < 0 {
		return fmt.Errorf("port %d has no GID that btl_rdma_gid_index (%d) allows", p.number, want)
	}
	return nil
}

// check takes the result of a call that returns an errno.
func check(call string, result C.int) error {
	if result == 0 {
		return nil
	}
	return fmt.Errorf("%s: %w", call, syscall.Errno(result))
}
