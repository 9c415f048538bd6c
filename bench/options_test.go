package bench

import (
	"errors"
	"flag"
	"regexp"
	"strings"
	"testing"
)

func mustParse(t *testing.T, args string) options {
	t.Helper()
	o, err := parseOptions(strings.Fields(args))
	if err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	return o
}

func TestSizeRanges(t *testing.T) {
	for text, want := range map[string][2]int{
		"128": {1, 128}, "2:128": {2, 128}, "2:": {2, 4 << 20}, ":16": {1, 16}, "0:0": {0, 0}, "010:010": {10, 10},
	} {
		if o := mustParse(t, "bw -m "+text); [2]int{o.minSize, o.maxSize} != want {
			t.Errorf("-m %s gives %d:%d, want %v", text, o.minSize, o.maxSize, want)
		}
	}
}

func TestIterationCounts(t *testing.T) {
	for args, want := range map[string][2]iterationCounts{
		"latency":                      {{10000, 100}, {1000, 10}},
		"bw":                           {{100, 10}, {20, 2}},
		"latency --volume 819200":      {{100, 11}, {99, 10}},
		"bibw -i 7":                    {{7, 10}, {7, 2}},
		"-x 0 mbw_mr":                  {{100, 0}, {20, 0}},
		"bw --iterations 3 --warmup=4": {{3, 4}, {3, 4}},
	} {
		o := mustParse(t, args)
		if got := [2]iterationCounts{o.countsAt(8192), o.countsAt(8193)}; got != want {
			t.Errorf("%s: got %v, want %v", args, got, want)
		}
	}
}

func TestBadArguments(t *testing.T) {
	for args, want := range map[string]string{
		"":                           "name a benchmark: latency, bw",
		"latncy":                     `unknown benchmark "latncy": choose from latency`,
		"bw bibw":                    `unexpected argument "bibw"`,
		"bw -z":                      "not defined: -z",
		"bw -m 4k":                   "want a whole number from 0 to 1073741824",
		"bw -m x:4":                  "want a whole number",
		"bw -m 1:2:3":                "want a whole number",
		"bw -m 1073741825":           "want a whole number",
		"bw -m 9:8":                  "the smallest size, 9, is above the largest, 8",
		"bw -i 0":                    "from 1 to",
		"bw -x -1":                   "from 0 to",
		"barrier -m 8":               "has one size",
		"tail -c":                    "no validation",
		"bw -W 0":                    "from 1 to 65536",
		"bw -b many":                 "want single or multiple",
		"bw --digits 10":             "from 0 to 9",
		"latency -W 4":               "leave out -W",
		"bw -c -m 33554432":          "64 buffers of 33554432 bytes exceed",
		"bw --fresh -m 33554432":     "lower -m or -W",
		"bw -b multiple -m 33554432": "lower -m or -W",
	} {
		if _, err := Ranks(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
}

func TestHelp(t *testing.T) {
	for _, args := range []string{"-h", "--help", "bw -h"} {
		if _, err := Ranks(strings.Fields(args)); !errors.Is(err, flag.ErrHelp) {
			t.Errorf("%s: got %v, want flag.ErrHelp", args, err)
		}
	}
	var usage strings.Builder
	Usage(&usage)
	new(options).flags().VisitAll(func(f *flag.Flag) {
		if !regexp.MustCompile(" --?" + f.Name + "[ ,]").MatchString(usage.String()) {
			t.Errorf("the help lacks -%s", f.Name)
		}
	})
}
