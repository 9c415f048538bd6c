package launcher

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// noRank is the writer of gorun's own messages.
const noRank = -1

// A console writes the ranks' output to this process's.
type console struct {
	stdout, stderr *agentproto.Queue[output]
	printers       sync.WaitGroup
}

// An output is some lines from one rank. The last may be unfinished.
type output struct {
	agentproto.Frame
	from *agentproto.Conn // owed credit once the lines are written; nil for noRank
}

func newConsole(tag bool, failed func(error)) *console {
	c := &console{}
	start := func(p printer) *agentproto.Queue[output] {
		queue := agentproto.NewQueue[output]()
		c.printers.Go(func() { p.run(queue, failed) })
		return queue
	}
	c.stderr = start(printer{w: os.Stderr, tag: tag})
	// Two writers to one pipe could split each other's lines.
	if c.stdout = c.stderr; !sameFile(os.Stdout, os.Stderr) {
		c.stdout = start(printer{w: os.Stdout, tag: tag})
	}
	return c
}

func sameFile(a, b *os.File) bool {
	infoA, errA := a.Stat()
	infoB, errB := b.Stat()
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// print queues a Stdout or Stderr frame. It never blocks.
func (c *console) print(f agentproto.Frame, from *agentproto.Conn) {
	if f.Kind == agentproto.Stdout {
		c.stdout.Put(output{f, from})
	} else {
		c.stderr.Put(output{f, from})
	}
}

// say queues a message from gorun itself.
func (c *console) say(format string, args ...any) {
	c.print(agentproto.Frame{Kind: agentproto.Stderr, Index: noRank, Data: fmt.Appendf(nil, "gorun: "+format+"\n", args...)}, nil)
}

// close waits until all is written.
func (c *console) close() {
	c.stdout.Close()
	c.stderr.Close()
	c.printers.Wait()
}

// A printer keeps different ranks off each other's lines in one file.
type printer struct {
	w       io.Writer
	tag     bool
	midLine bool // the last write did not end its line
	writer  int  // the rank that made it
}

func (p *printer) run(queue *agentproto.Queue[output], failed func(error)) {
	var err error
	for out := range queue.All {
		if err == nil {
			if err = p.print(out.Index, out.Data); err != nil {
				failed(err)
			}
		}
		if out.from != nil {
			out.from.Consumed(out.Frame)
		}
	}
}

func (p *printer) print(rank int, lines []byte) error {
	if len(lines) == 0 {
		return nil
	}
	var text []byte
	if p.midLine && p.writer != rank {
		text, p.midLine = []byte{'\n'}, false
	}
	switch {
	case p.tag && rank != noRank:
		for line := range bytes.Lines(lines) {
			if !p.midLine {
				text = fmt.Appendf(text, "[%d] ", rank)
			}
			text, p.midLine = append(text, line...), false
		}
	case text != nil:
		text = append(text, lines...)
	default:
		text = lines
	}
	p.writer, p.midLine = rank, lines[len(lines)-1] != '\n'
	_, err := p.w.Write(text)
	return err
}
