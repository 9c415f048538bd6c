package params

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docker/go-units"
)

// integer declares a whole number from lo to hi, with the default def.
func integer(name string, def, lo, hi int, help string) Param[int] {
	accepts := fmt.Sprintf("a whole number from %d to %d", lo, hi)
	return declare(Info{name, strconv.Itoa(def), accepts, help}, func(text string) (int, bool) {
		n, err := strconv.Atoi(text)
		return n, err == nil && lo <= n && n <= hi
	})
}

// size declares a number of bytes. As in Open MPI, k, m and g are powers of 1024.
func size(name string, def, lo, hi int, help string) Param[int] {
	accepts := fmt.Sprintf("a size from %s to %s", FormatSize(lo), FormatSize(hi))
	return declare(Info{name, FormatSize(def), accepts, help}, func(text string) (int, bool) {
		n, err := units.RAMInBytes(text)
		return int(n), err == nil && int64(lo) <= n && n <= int64(hi)
	})
}

// FormatSize writes a number of bytes to four digits, in a form that a size
// parameter accepts.
func FormatSize(bytes int) string { return units.BytesSize(float64(bytes)) }

// duration declares a time from lo to hi, written as for time.ParseDuration.
func duration(name string, def, lo, hi time.Duration, help string) Param[time.Duration] {
	accepts := fmt.Sprintf("a duration from %v to %v", lo, hi)
	return declare(Info{name, def.String(), accepts, help}, func(text string) (time.Duration, bool) {
		d, err := time.ParseDuration(text)
		return d, err == nil && lo <= d && d <= hi
	})
}

func boolean(name string, def bool, help string) Param[bool] {
	return declare(Info{name, strconv.FormatBool(def), "true or false (1 or 0)", help}, func(text string) (bool, bool) {
		b, err := strconv.ParseBool(text)
		return b, err == nil
	})
}

// choice declares one word out of several. The first is the default.
func choice(name string, words []string, help string) Param[string] {
	accepts := "one of " + strings.Join(words, ", ")
	return declare(Info{name, words[0], accepts, help}, func(text string) (string, bool) {
		word := strings.ToLower(text)
		return word, slices.Contains(words, word)
	})
}

// subset declares a list of some of words, empty by default.
func subset(name string, words []string, help string) Param[[]string] {
	accepts := "a comma-separated list out of " + strings.Join(words, ", ")
	return declare(Info{name, "", accepts, help}, func(text string) ([]string, bool) {
		return parseSubset(text, words)
	})
}

// parseSubset splits a list, and reports whether every entry is one of words.
func parseSubset(text string, words []string) (list []string, ok bool) {
	list = splitList(strings.ToLower(text))
	return list, !slices.ContainsFunc(list, func(word string) bool { return !slices.Contains(words, word) })
}

// splitList splits text at commas and spaces.
func splitList(text string) []string {
	return strings.Fields(strings.ReplaceAll(text, ",", " "))
}
