// Package hostfile reads lists of hosts, in Open MPI's and MPICH's syntax.
package hostfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSlots is the most slots that a host can have, and the most ranks in a job.
const MaxSlots = 1 << 20

// An Entry is one mention of a host.
type Entry struct {
	Name     string
	Slots    int
	MaxSlots int // zero for no limit
}

// Parse reads a hostfile, which its errors call name.
func Parse(name string, r io.Reader) ([]Entry, error) {
	var entries []Entry
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	number := 1
	for ; lines.Scan(); number++ {
		line, _, _ := strings.Cut(lines.Text(), "#")
		if strings.Contains(strings.TrimSpace(lines.Text()), "\r") {
			return nil, fmt.Errorf("%s:%d: a carriage return alone does not end a line: save the file with LF or CRLF", name, number)
		}
		if strings.TrimSpace(line) == "" {
			continue
		}
		entry, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		entries = append(entries, entry)
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("%s:%d: the line is over %d bytes long: is this a hostfile?", name, number, bufio.MaxScanTokenSize)
	} else if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s names no host", name)
	}
	return entries, nil
}

// ParseList reads hosts as a command line gives them: "a:2,b".
func ParseList(list string) ([]Entry, error) {
	var entries []Entry
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		entry, err := parseHost(item)
		if err != nil {
			return nil, err
		}
		entry.Slots = max(entry.Slots, 1)
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return nil, errors.New("it names no host")
	}
	return entries, nil
}

func parseLine(line string) (Entry, error) {
	// Spaced out, so that "slots=2" and "slots = 2" are the same three words.
	words := strings.Fields(strings.ReplaceAll(line, "=", " = "))
	if len(words) > 1 && words[1] == "=" {
		return Entry{}, fmt.Errorf("%q comes before any host: start the line with the host's name", words[0]+"=")
	}
	e, err := parseHost(words[0])
	for words = words[1:]; err == nil && len(words) > 0; words = words[3:] {
		if len(words) < 3 || words[1] != "=" {
			return e, fmt.Errorf("unexpected %q: a line has one host, then slots=N or max_slots=N", words[0])
		}
		err = e.set(words[0], words[2])
	}
	switch {
	case err != nil:
		return e, err
	case e.Slots == 0:
		e.Slots = max(e.MaxSlots, 1)
	case e.MaxSlots != 0 && e.MaxSlots < e.Slots:
		return e, fmt.Errorf("max_slots=%d is less than its %d slots", e.MaxSlots, e.Slots)
	}
	return e, nil
}

func (e *Entry) set(key, value string) (err error) {
	var field *int
	switch strings.ReplaceAll(strings.ToLower(key), "-", "_") {
	case "slots", "cpu", "count":
		field = &e.Slots
	case "max_slots", "slots_max":
		field = &e.MaxSlots
	default:
		return fmt.Errorf("unknown setting %q: gorun takes slots and max_slots, and leaves users and ports to ssh's configuration", key)
	}
	if *field != 0 {
		return fmt.Errorf("%s is given twice for %s", key, e.Name)
	}
	*field, err = parseSlots(value)
	return err
}

// parseHost reads [user@]host[:slots]. An IPv6 address needs brackets to have slots.
func parseHost(text string) (Entry, error) {
	user, host := splitUser(text)
	slots, hasSlots := "", false
	if inner, ok := strings.CutPrefix(host, "["); ok {
		var rest string
		host, rest, ok = strings.Cut(inner, "]")
		if slots, hasSlots = strings.CutPrefix(rest, ":"); !ok || !isAddress(host) || !hasSlots && rest != "" {
			return Entry{}, fmt.Errorf("%q is not an address in brackets, such as [fd00::1]:4", text)
		}
	} else if !isAddress(host) {
		host, slots, hasSlots = strings.Cut(host, ":")
	}
	e := Entry{Name: user + host}
	err := CheckName(e.Name)
	if err == nil && hasSlots {
		e.Slots, err = parseSlots(slots)
	}
	return e, err
}

func parseSlots(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > MaxSlots {
		return 0, fmt.Errorf("%q is not a number of slots from 1 to %d", text, MaxSlots)
	}
	return n, nil
}

func splitUser(name string) (userAt, host string) {
	at := strings.LastIndexByte(name, '@') + 1
	return name[:at], name[at:]
}

func isAddress(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && isPlain(address.Zone(), "")
}

func isPlain(text, extra string) bool {
	return strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"+extra) == "" &&
		!strings.HasPrefix(text, "-")
}

// CheckName accepts a host's name or address, with or without "user@". What it
// accepts means nothing to a shell, and cannot pass for an option.
func CheckName(name string) error {
	user, host := splitUser(name)
	if host == "" || user == "@" || !isPlain(user, "@") || !isPlain(host, "") && !isAddress(host) {
		return fmt.Errorf("%q is not a host's name or address", name)
	}
	return nil
}
