package pmi

import (
	"context"
	"encoding/base64"
	"errors"
	"strconv"
	"strings"
	"time"
)

// partBytes is the most of a report that fits one line after base64 encoding.
const partBytes = 45 << 10

// A NoticeHandler receives the notices that gorun's server sends to a running rank. Each call is
// made on a goroutine of its own.
type NoticeHandler interface {
	// Answer returns the rank's report on a topic, or nil for a topic that it does not know.
	Answer(topic string) []byte
	// PeerDied says that rank has died, and that the job goes on without it.
	PeerDied(rank int, reason string)
}

// Ready tells the server that this rank has finished Init, and returns the topics on which the
// server wants reports. From then on, notices go to handler. Without gorun's extension, Ready does
// nothing.
func (c *Client) Ready(ctx context.Context, handler NoticeHandler) (topics []string, err error) {
	if !c.extended {
		return nil, nil
	}
	c.handler.Store(&handler)
	answer, err := c.call(ctx, newMessage("gorun", "op", "ready"), "gorun_ack")
	return strings.FieldsFunc(answer.get("topics"), func(r rune) bool { return r == ',' }), err
}

// Report sends data on a topic that Ready returned.
func (c *Client) Report(ctx context.Context, topic string, data []byte) error {
	return c.sendReport(ctx, "topic", topic, data)
}

// Clock returns the time on the server's clock. It needs gorun's extension, so call it only if
// Ready has returned topics.
func (c *Client) Clock(ctx context.Context) (time.Time, error) {
	answer, err := c.call(ctx, newMessage("gorun", "op", "clock"), "gorun_ack")
	if err != nil {
		return time.Time{}, err
	}
	return time.Parse(time.RFC3339Nano, answer.get("time"))
}

// sendReport sends data in as many tell requests as it needs. key and value say what the data is:
// "topic" and its name, or "question" and the id of the question that it answers. The parts share
// an id, so that they can interleave with those of another report.
func (c *Client) sendReport(ctx context.Context, key, value string, data []byte) error {
	id := strconv.FormatUint(c.reports.Add(1), 10)
	for {
		part := data[:min(len(data), partBytes)]
		data = data[len(part):]
		err := c.callExtension(ctx, "tell", "report", id, key, value,
			"more", strconv.FormatBool(len(data) > 0), "data", base64.RawURLEncoding.EncodeToString(part))
		if err != nil || len(data) == 0 {
			return err
		}
	}
}

// handleNotice passes a notice to the handler on a new goroutine. The reader must not wait for the
// handler, since sending an answer needs the reader.
func (c *Client) handleNotice(notice message) {
	handler := c.handler.Load()
	if handler == nil {
		return
	}
	switch notice.get("op") {
	case "ask":
		c.handlerCalls.Go(func() {
			answer := (*handler).Answer(notice.get("topic"))
			_ = c.sendReport(c.lifetime, "question", notice.get("question"), answer) // if this fails, Ask gives up by itself
		})
	case "died":
		if rank, err := notice.number("rank"); err == nil {
			c.handlerCalls.Go(func() { (*handler).PeerDied(rank, unescape(notice.get("reason"))) })
		}
	}
}

// PeerFailed tells an extended server that this rank saw peer die.
func (c *Client) PeerFailed(ctx context.Context, peer int) error {
	return c.reportPeer(ctx, "peer_failed", peer)
}

// PeerLate has an extended server tell the user of a peer that holds up Shrink.
func (c *Client) PeerLate(ctx context.Context, peer int) error {
	return c.reportPeer(ctx, "peer_late", peer)
}

// PeerOverdue asks an extended server to kill a peer that holds up Shrink.
func (c *Client) PeerOverdue(ctx context.Context, peer int) error {
	return c.reportPeer(ctx, "peer_overdue", peer)
}

// KillPeer asks an extended server to kill a peer, because the program has called Kill. It returns
// [errors.ErrUnsupported] if the server will not.
func (c *Client) KillPeer(ctx context.Context, peer int) error {
	if !c.extended {
		return errors.ErrUnsupported
	}
	answer, err := c.call(ctx, newMessage("gorun", "op", "kill_peer", "peer", strconv.Itoa(peer)), "gorun_ack")
	if err == nil && answer.get("killing") != "true" { // a server acknowledges an op that it does not know
		return errors.ErrUnsupported
	}
	return err
}

// PeerLeftOut tells an extended server that a Shrink has ended without peer.
func (c *Client) PeerLeftOut(ctx context.Context, peer int) error {
	return c.reportPeer(ctx, "peer_left_out", peer)
}

// reportPeer sends the request op about peer. Without gorun's extension it does nothing.
func (c *Client) reportPeer(ctx context.Context, op string, peer int) error {
	if !c.extended {
		return nil
	}
	return c.callExtension(ctx, op, "peer", strconv.Itoa(peer))
}
