package pmi

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"
)

const (
	maxLineBytes = 64 << 10 // the longest message that either side reads
	// maxTextBytes is the most free text that fits a line even if every byte needs escaping.
	maxTextBytes = 20 << 10

	extensionVersion = "1" // of gorun's extension
)

type field struct{ key, value string }

// A message is one line of the protocol. It has at least one field, the command. No key or value
// holds a space or a newline.
type message []field

// newMessage makes a message from a command and alternating keys and values.
func newMessage(command string, pairs ...string) message {
	m := message{{"cmd", command}}
	for i := 0; i < len(pairs); i += 2 {
		m = append(m, field{pairs[i], pairs[i+1]})
	}
	return m
}

// errorAnswer makes an answer that reports a failure, with why as its text.
func errorAnswer(command, why string) message {
	return newMessage(command, "rc", "-1", "msg", escape(why))
}

func parseMessage(line string) (message, error) {
	if !strings.HasPrefix(line, "cmd=") && !strings.HasPrefix(line, "mcmd=") {
		return nil, fmt.Errorf("%.60q is not a PMI-1 message", line)
	}
	var m message
	for word := range strings.FieldsSeq(line) {
		key, value, _ := strings.Cut(word, "=")
		m = append(m, field{key, value})
	}
	return m, nil
}

func (m message) command() string { return m[0].value }

// get returns the value of key, or "" if there is none.
func (m message) get(key string) string {
	for _, f := range m {
		if f.key == key {
			return f.value
		}
	}
	return ""
}

func (m message) number(key string) (int, error) {
	n, err := strconv.Atoi(m.get(key))
	if err != nil {
		return 0, fmt.Errorf("PMI message %.40q has %s=%.40q, which is not a number", m.command(), key, m.get(key))
	}
	return n, nil
}

// failure returns the error that an answer reports. A missing rc means success.
func (m message) failure() error {
	rc := m.get("rc")
	if rc == "" || rc == "0" {
		return nil
	}
	if why := m.get("msg"); why != "" {
		return errors.New(unescape(why))
	}
	return fmt.Errorf("the launcher answered %s with error %s", m.command(), rc)
}

// line returns the message as it is sent, with the final newline.
func (m message) line() []byte {
	var line []byte
	for _, f := range m {
		line = fmt.Appendf(line, "%s=%s ", f.key, f.value)
	}
	line[len(line)-1] = '\n'
	return line
}

// escape turns free text into a value, cutting it if it is very long.
func escape(text string) string {
	if len(text) > maxTextBytes {
		const mark = " [cut]"
		text = strings.ToValidUTF8(text[:maxTextBytes-len(mark)], "") + mark
	}
	return url.QueryEscape(text)
}

// unescape undoes escape. Text that is not validly escaped, as another implementation may send, is
// returned as it is.
func unescape(value string) string {
	if text, err := url.QueryUnescape(value); err == nil {
		return text
	}
	return value
}

// A reader splits a stream into messages.
type reader struct{ lines *bufio.Scanner }

func newReader(r io.Reader) reader {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	lines.Split(func(data []byte, _ bool) (int, []byte, error) {
		// A line cut short by the stream's end must not pass for a whole one.
		return bufio.ScanLines(data, false)
	})
	return reader{lines}
}

// next returns the next message, or io.EOF. A multi-line command (mcmd=, which only spawning uses)
// becomes one message with the fields of all its lines.
func (r reader) next() (message, error) {
	line, err := r.nextLine()
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(line, "mcmd=") {
		return parseMessage(line)
	}
	var joined strings.Builder
	for line != "endcmd" {
		joined.WriteString(line + " ")
		if joined.Len() > maxLineBytes {
			return nil, errTooLong
		}
		if line, err = r.nextLine(); err != nil {
			return nil, err
		}
	}
	return parseMessage(joined.String())
}

var errTooLong = fmt.Errorf("a PMI message is longer than %d bytes", maxLineBytes)

func (r reader) nextLine() (string, error) {
	if r.lines.Scan() {
		return r.lines.Text(), nil
	}
	switch err := r.lines.Err(); {
	case err == nil:
		return "", io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return "", errTooLong
	default:
		return "", err
	}
}
