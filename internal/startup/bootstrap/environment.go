package bootstrap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxRanks keeps a mistyped size from exhausting memory.
const maxRanks = 1 << 24

// An environment is a list like os.Environ's.
type environment []string

// get returns a variable's value without surrounding space, or "" if it is not set.
func (e environment) get(name string) string {
	for _, entry := range slices.Backward(e) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func (e environment) has(name string) bool { return e.get(name) != "" }

// number returns a variable's value, which must be a whole number from lo to hi.
func (e environment) number(name string, lo, hi int) (int, error) {
	n, err := strconv.Atoi(e.get(name))
	if err != nil || n < lo || n > hi {
		return 0, fmt.Errorf("%s is %.40q: it must be a whole number from %d to %d", name, e.get(name), lo, hi)
	}
	return n, nil
}

// rankAndSize reads this process's rank and the job's size from the two variables named.
func (e environment) rankAndSize(rankName, sizeName string) (rank, size int, err error) {
	if size, err = e.number(sizeName, 1, maxRanks); err != nil {
		return 0, 0, err
	}
	rank, err = e.number(rankName, 0, size-1)
	return rank, size, err
}
