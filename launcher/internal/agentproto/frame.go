package agentproto

import (
	"encoding/binary"
	"fmt"
	"io"
)

// Greeting is the line that an agent prints before its first frame. It carries the protocol's
// version, and marks the end of whatever a login script printed.
const Greeting = "gorun agent 1\n"

// MaxData is the most bytes of data that one frame holds.
const MaxData = 16 << 20

const headerSize = 9 // kind, index and length

// A Kind says what a frame means.
type Kind uint8

// The kinds of frame. The index is a rank or unused, unless the comment says otherwise. The numbers
// are sent on the wire, so the order must not change.
const (
	// To the agent.
	Start           Kind = iota // an encoded Plan; only RequestTopology may come before it
	RequestTopology             // asks for the Topology frame
	ProgramData                 // bulk: part of the Program with Number index; empty at the end
	Stdin                       // bulk: standard input, for the ranks that get it; empty at the end
	Signal                      // send signal number index to all ranks
	Stop                        // like Signal, and also start no more ranks
	Kill                        // send SIGKILL to one rank's process group
	Resize                      // an encoded WindowSize, for the terminals of kind index: Stdout or Stderr

	// From the agent.
	Topology       // the encoded topology of the CPUs that the agent may use
	RequestProgram // asks for the Program with Number index
	Stdout         // bulk: whole lines, or an unfinished line that has waited long enough
	Stderr         // bulk: like Stdout
	Exited         // an encoded Exit; follows the rank's last PMI frame
	Failed         // the agent cannot go on: index is an exit code, data the reason
	Signaled       // the agent has received signal number index, which should end the job
	Done           // no process is left and all output is sent; the last frame

	// Both ways.
	PMI // bytes of one rank's PMI connection

	// Both ways, and handled inside Conn: Receive never returns these.
	credit // index bytes have been consumed, of the bulk kind in the one byte of data
	ping   // a heartbeat
	pause  // index 1: expect no pings for now; index 0: expect them again

	numKinds // the number of kinds
)

// A Frame is one message. Its receiver owns Data.
type Frame struct {
	Kind  Kind
	Index int
	Data  []byte
}

// marshal returns the frame as it is sent, header included, in a new slice.
func (f Frame) marshal() []byte {
	b := append(make([]byte, 0, headerSize+len(f.Data)), byte(f.Kind))
	b = binary.BigEndian.AppendUint32(b, uint32(f.Index))
	b = binary.BigEndian.AppendUint32(b, uint32(len(f.Data)))
	return append(b, f.Data...)
}

// readFrame reads one frame. It rejects an unknown kind or an excessive length before it allocates.
func readFrame(r io.Reader) (Frame, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return Frame{}, err
	}
	f := Frame{Kind: Kind(header[0]), Index: int(binary.BigEndian.Uint32(header[1:]))}
	length := binary.BigEndian.Uint32(header[5:])
	if f.Kind >= numKinds || length > MaxData {
		return Frame{}, fmt.Errorf("malformed frame, starting %q", header)
	}
	f.Data = make([]byte, length)
	_, err := io.ReadFull(r, f.Data)
	return f, err
}
