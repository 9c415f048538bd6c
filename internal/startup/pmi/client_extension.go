package pmi

import (
	"context"
	"encoding/base64"
	"strconv"
	"strings"
	"time"
)

// partBytes of a report fit a line once they are encoded.
const partBytes = 45 << 10

// A Listener hears what an extended server has to say to a running rank. Each
// call has a goroutine of its own.
type Listener interface {
	// Answer returns nil for a topic that it does not know.
	Answer(topic string) []byte
	// PeerDied says that the job goes on without that rank.
	PeerDied(rank int, reason string)
}

// Ready tells an extended server that this rank has finished Init, and returns
// the topics on which it wants reports. Close waits for the calls to l.
func (c *Client) Ready(ctx context.Context, l Listener) (topics []string, err error) {
	if !c.extended {
		return nil, nil
	}
	c.listener.Store(&l)
	answer, err := c.call(ctx, newMessage("gorun", "op", "ready"), "gorun_ack")
	return strings.FieldsFunc(answer.get("topics"), func(r rune) bool { return r == ',' }), err
}

// Report sends data on a topic that Ready returned.
func (c *Client) Report(ctx context.Context, topic string, data []byte) error {
	return c.tell(ctx, "topic", topic, data)
}

// Clock returns the time by the clock of a server that has asked for reports.
func (c *Client) Clock(ctx context.Context) (time.Time, error) {
	answer, err := c.call(ctx, newMessage("gorun", "op", "clock"), "gorun_ack")
	if err != nil {
		return time.Time{}, err
	}
	return time.Parse(time.RFC3339Nano, answer.get("time"))
}

// tell sends data in parts. The key and value say what it is about.
func (c *Client) tell(ctx context.Context, key, value string, data []byte) error {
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

// hear passes a notice to the listener, without holding up the reader.
func (c *Client) hear(notice message) {
	l := c.listener.Load()
	if l == nil {
		return
	}
	switch notice.get("op") {
	case "ask":
		c.hearing.Go(func() {
			_ = c.tell(c.life, "question", notice.get("question"), (*l).Answer(notice.get("topic"))) // the asker does not wait for ever
		})
	case "died":
		if rank, err := notice.number("rank"); err == nil {
			c.hearing.Go(func() { (*l).PeerDied(rank, unescape(notice.get("reason"))) })
		}
	}
}
