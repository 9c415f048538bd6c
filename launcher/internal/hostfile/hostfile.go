// Package hostfile parses lists of hosts, from a hostfile in Open MPI's or MPICH's syntax or from a
// command line. A hostfile has one host on each line:
//
//	node1 slots=4 max_slots=8  # Open MPI
//	node2:4                    # MPICH
//	ada@[fd00::1]:4            # a user, and an IPv6 address
//
// The package only parses. The launcher merges entries that name the same host.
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

// An Entry is one line of a hostfile, or one item of a list. A host may have several.
type Entry struct {
	Name     string
	Slots    int
	MaxSlots int // zero for no limit
}

// Parse reads a hostfile, which may be in UTF-8 or, with a byte order mark, in UTF-16. Its errors
// give name and the line number. A file without any host is an error.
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

// ParseList parses a comma-separated list of hosts, such as "a:2,b". Slots default to 1.
func ParseList(list string) ([]Entry, error) {
	var entries []Entry
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item == "" {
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

// parseLine parses a host and its key=value settings, from a line that is not blank and has no
// comment. Slots default to max_slots, or else to 1.
func parseLine(line string) (Entry, error) {
	// With spaces around "=", both "slots=2" and "slots = 2" are the same three words.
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

// set applies one key=value setting. It accepts several spellings of each key.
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

// parseHost parses [user@]host[:slots], and leaves Slots zero if none are given. An IPv6 address
// must be in brackets to have slots.
func parseHost(text string) (Entry, error) {
	user, host := splitUser(text)
	slots, hasSlots := "", false
	if inner, ok := strings.CutPrefix(host, "["); ok {
		var rest string
		host, rest, ok = strings.Cut(inner, "]")
		slots, hasSlots = strings.CutPrefix(rest, ":")
		if !ok || !isAddress(host) || !hasSlots && rest != "" {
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

// splitUser splits "user@host" after the last "@". userAt is empty if there is none.
func splitUser(name string) (userAt, host string) {
	at := strings.LastIndexByte(name, '@') + 1
	return name[:at], name[at:]
}

// isAddress reports whether host is an IP address whose zone, if it has one, is safe for a shell.
func isAddress(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && isShellSafe(address.Zone(), "")
}

// isShellSafe reports whether text has only letters, digits, ".", "_", "-" and the characters in
// extra, and does not start with "-".
func isShellSafe(text, extra string) bool {
	return strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"+extra) == "" &&
		!strings.HasPrefix(text, "-")
}

// CheckName returns an error unless name is a host's name or address, with or without "user@". An
// accepted name is safe to pass to ssh or srun: it has no character that is special to a shell, and
// cannot be taken for an option.
func CheckName(name string) error {
	user, host := splitUser(name)
	if host == "" || user == "@" || !isShellSafe(user, "@") || !isShellSafe(host, "") && !isAddress(host) {
		return fmt.Errorf("%q is not a host's name or address", name)
	}
	return nil
}
