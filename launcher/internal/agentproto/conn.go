package agentproto

import (
	"bufio"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	window      = 1 << 20 // bytes of one bulk kind that may be sent and not yet consumed
	chunkSize   = 64 << 10
	pingsMissed = 10 // a link is dead after this many pings' worth of silence
)

// ErrClosed is the result of sending bulk data on a closed Conn.
var ErrClosed = errors.New("link closed")

// A Conn is one end of a link. One goroutine may Receive; any may call the rest.
type Conn struct {
	in     *bufio.Reader
	outbox *Queue[outgoing]
	closed chan struct{}
	heard  atomic.Bool // a byte has come since Watch last looked
	paused atomic.Bool // the peer has said that it will be silent

	mu       sync.Mutex
	credited sync.Cond
	inFlight [kinds]int
	isClosed bool
}

type outgoing struct {
	bytes   []byte
	written chan struct{} // if not nil, closed once bytes are out
}

// NewConn runs a link over r and w. The caller still has to close them.
func NewConn(r io.Reader, w io.Writer) *Conn {
	c := &Conn{outbox: NewQueue[outgoing](), closed: make(chan struct{})}
	c.in = bufio.NewReaderSize(listener{r, &c.heard}, chunkSize)
	c.credited.L = &c.mu
	go c.write(w)
	return c
}

// A listener notes that bytes arrive, so one long frame does not pass for silence.
type listener struct {
	io.Reader
	heard *atomic.Bool
}

func (l listener) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	l.heard.Store(true)
	return n, err
}

func (c *Conn) write(w io.Writer) {
	for out := range c.outbox.All {
		_, _ = w.Write(out.bytes) // a broken link shows in Receive, after the peer's last words
		if out.written != nil {
			close(out.written)
		}
	}
}

// Send queues a frame, with a copy of data. It never blocks.
func (c *Conn) Send(kind Kind, index int, data []byte) {
	c.outbox.Put(outgoing{bytes: Frame{kind, index, data}.marshal()})
}

// SendBulk is Send for the bulk kinds: it first waits until the peer has room.
func (c *Conn) SendBulk(kind Kind, index int, data []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.inFlight[kind] >= window && !c.isClosed {
		c.credited.Wait()
	}
	if c.isClosed {
		return ErrClosed
	}
	c.inFlight[kind] += len(data)
	c.Send(kind, index, data)
	return nil
}

// SendStream sends all of r as bulk frames. The empty frame that marks the end
// follows only if it returns nil.
func (c *Conn) SendStream(kind Kind, index int, r io.Reader) error {
	buf := make([]byte, chunkSize)
	for {
		n, err := r.Read(buf)
		if n > 0 {
			if err := c.SendBulk(kind, index, buf[:n]); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return c.SendBulk(kind, index, nil)
		}
		if err != nil {
			return err
		}
	}
}

// Consumed returns the room that a bulk frame took to its sender.
func (c *Conn) Consumed(f Frame) {
	c.Send(credit, len(f.Data), []byte{byte(f.Kind)})
}

// Writer returns a writer that sends each Write as a frame.
func (c *Conn) Writer(kind Kind, index int) io.Writer { return frameWriter{c, kind, index} }

type frameWriter struct {
	conn  *Conn
	kind  Kind
	index int
}

func (w frameWriter) Write(p []byte) (int, error) {
	w.conn.Send(w.kind, w.index, p)
	return len(p), nil
}

// Receive returns the next frame.
func (c *Conn) Receive() (Frame, error) {
	for {
		f, err := readFrame(c.in)
		switch {
		case err != nil || f.Kind < credit:
			return f, err
		case f.Kind == pause:
			c.paused.Store(f.Index != 0)
		case f.Kind == credit:
			if len(f.Data) != 1 || Kind(f.Data[0]) >= kinds {
				return Frame{}, errors.New("malformed credit frame")
			}
			c.mu.Lock()
			c.inFlight[f.Data[0]] -= f.Index
			c.mu.Unlock()
			c.credited.Broadcast()
		}
	}
}

// Watch pings the peer, which must be watching too. It returns true once nothing
// has come for about timeout, and false once c is closed. It counts ticks rather
// than time, so that a process that was suspended does not blame its peer.
func (c *Conn) Watch(timeout time.Duration) (silent bool) {
	ticker := time.NewTicker(max(timeout/pingsMissed, time.Millisecond))
	defer ticker.Stop()
	for missed := 0; missed < pingsMissed; {
		select {
		case <-c.closed:
			return false
		case <-ticker.C:
		}
		c.Send(ping, 0, nil)
		missed++
		if c.heard.Swap(false) || c.paused.Load() {
			missed = 0
		}
	}
	return true
}

// Pause tells the peer to put up with silence until Resume. The channel is
// closed once that, and every frame before it, has been written.
func (c *Conn) Pause() <-chan struct{} {
	written := make(chan struct{})
	c.outbox.Put(outgoing{Frame{Kind: pause, Index: 1}.marshal(), written})
	return written
}

// Resume undoes Pause.
func (c *Conn) Resume() { c.Send(pause, 0, nil) }

// Close releases Watch and SendBulk, and drops whatever is sent later.
func (c *Conn) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.isClosed {
		c.isClosed = true
		close(c.closed)
		c.outbox.Close()
		c.credited.Broadcast()
	}
}
