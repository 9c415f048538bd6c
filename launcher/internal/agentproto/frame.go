// Package agentproto is the protocol between gorun and the agent on each host.
//
// It runs over the agent's standard input and output, whether those are a socket
// pair, ssh or srun. A frame is
//
//	kind (1 byte) | index (4) | length (4) | data
//
// with big-endian numbers. Bulk data is sent against credit, so the reader never
// has to wait, and a blocked terminal cannot delay the news of a rank's death.
package agentproto

import (
	"encoding/binary"
	"fmt"
	"io"
)

// Greeting is the line that an agent prints before its first frame. It carries
// the protocol's version, and marks the end of whatever a login script printed.
const Greeting = "gorun agent 1\n"

// MaxData is the most that one frame holds.
const MaxData = 16 << 20

const headerSize = 9

// A Kind says what a frame means.
type Kind uint8

// The kinds of frame. Unless noted, the index is a rank or unused.
const (
	// To the agent.
	Start  Kind = iota // an encoded Plan; the first frame
	File               // bulk: part of the program of app index; empty at its end
	Stdin              // bulk: input for rank 0; empty at its end
	Signal             // pass signal index on to the ranks
	Stop               // the same, and start no more ranks
	Kill               // kill that rank's process group

	// From the agent.
	Want     // send the program of app index
	Stdout   // bulk: whole lines, or a line that has waited long enough
	Stderr   // bulk: the same
	Exited   // an encoded Exit; follows the rank's last PMI frame
	Failed   // the agent cannot go on: index is an exit code, data the reason
	Signaled // the agent has had signal index, which asks for the job's end
	Done     // no process is left and all output is sent; the last frame

	// Both ways.
	PMI // bytes of a rank's PMI connection

	// Handled inside Conn.
	credit // index bytes of the bulk kind in data have been consumed
	ping
	pause // index 1: expect no pings for now; index 0: expect them again

	kinds
)

// A Frame is one message. Its receiver owns Data.
type Frame struct {
	Kind  Kind
	Index int
	Data  []byte
}

func (f Frame) marshal() []byte {
	b := append(make([]byte, 0, headerSize+len(f.Data)), byte(f.Kind))
	b = binary.BigEndian.AppendUint32(b, uint32(f.Index))
	b = binary.BigEndian.AppendUint32(b, uint32(len(f.Data)))
	return append(b, f.Data...)
}

func readFrame(r io.Reader) (Frame, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return Frame{}, err
	}
	f := Frame{Kind: Kind(header[0]), Index: int(binary.BigEndian.Uint32(header[1:]))}
	length := binary.BigEndian.Uint32(header[5:])
	if f.Kind >= kinds || length > MaxData {
		return Frame{}, fmt.Errorf("malformed frame, starting %q", header)
	}
	f.Data = make([]byte, length)
	_, err := io.ReadFull(r, f.Data)
	return f, err
}
