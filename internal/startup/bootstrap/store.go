package bootstrap

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"
)

// PMI stores only short, printable values. So a value is stored as base64 text, in as many parts as
// it needs, under the keys KEY.RANK.0, KEY.RANK.1 and so on. Each part starts with a mark that
// says whether another follows.
const (
	moreMark = "+"
	lastMark = "."
)

var valueEncoding = base64.RawURLEncoding

func partKey(rank int, key string, part int) string {
	return fmt.Sprintf("%s.%d.%d", key, rank, part)
}

// Publish stores value, of any length, under this rank and key. The other ranks can look it up
// after the next barrier. A key is a short word, and a rank publishes each key once.
func (j *Job) Publish(key string, value []byte) error {
	return j.publish(context.Background(), key, value)
}

func (j *Job) publish(ctx context.Context, key string, value []byte) error {
	text := valueEncoding.EncodeToString(value)
	for part, mark := 0, moreMark; mark == moreMark; part++ {
		n := j.client.MaxValue() - len(mark)
		if len(text) <= n {
			n, mark = len(text), lastMark
		}
		if err := j.client.Put(ctx, partKey(j.Rank, key, part), mark+text[:n]); err != nil {
			return fmt.Errorf("publishing %q: %w", key, err)
		}
		text = text[n:]
	}
	return nil
}

// Lookup returns what rank published under key before a barrier. It also works
// while another goroutine waits in Barrier.
func (j *Job) Lookup(rank int, key string) ([]byte, error) {
	return j.lookup(context.Background(), rank, key)
}

func (j *Job) lookup(ctx context.Context, rank int, key string) ([]byte, error) {
	value, err := j.readParts(ctx, rank, key)
	if err != nil {
		return nil, fmt.Errorf("looking up rank %d's %q: %w", rank, key, err)
	}
	return value, nil
}

// readParts gets the parts of a value, joins them and decodes the result.
func (j *Job) readParts(ctx context.Context, rank int, key string) ([]byte, error) {
	var text strings.Builder
	for part := 0; ; part++ {
		marked, err := j.client.Get(ctx, partKey(rank, key, part))
		if err != nil {
			return nil, err
		}
		if last, ok := strings.CutPrefix(marked, lastMark); ok {
			return valueEncoding.DecodeString(text.String() + last)
		}
		more, ok := strings.CutPrefix(marked, moreMark)
		if !ok {
			return nil, fmt.Errorf("the launcher returned %.40q, which no rank stored", marked)
		}
		text.WriteString(more)
	}
}
