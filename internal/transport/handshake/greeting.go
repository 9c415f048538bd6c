package handshake

import (
	"crypto/rand"
	"encoding/binary"
	"io"
)

const magic = "gorun\x00hs"

// A greeting goes on the wire after the magic, field by field, little-endian.
type greeting struct {
	Version  uint32
	Size     int32
	From, To int32
	Nonce    [32]byte
}

func newGreeting(id Identity, peer int, version uint32) greeting {
	g := greeting{Version: version, Size: int32(id.Size), From: int32(id.Rank), To: int32(peer)}
	_, _ = rand.Read(g.Nonce[:]) // never fails
	return g
}

func (g greeting) write(w io.Writer) error {
	wire, err := binary.Append([]byte(magic), binary.LittleEndian, g)
	if err == nil {
		_, err = w.Write(wire)
	}
	return err
}

// readGreeting checks the magic first, so that another protocol's short banner
// is refused without a wait for bytes that never come.
func readGreeting(r io.Reader) (g greeting, err error) {
	var start [len(magic)]byte
	if _, err := io.ReadFull(r, start[:]); err != nil {
		return g, err
	}
	if string(start[:]) != magic {
		return g, ErrForeign
	}
	err = binary.Read(r, binary.LittleEndian, &g)
	return g, err
}
