package mpool

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var typical = Needs{Peers: 63, EagerLimit: 16 << 10, FragmentSize: 64 << 10, QueueDepth: 256, RingMessages: 4, Fragments: 32}

func TestSizeFollowsTheNeeds(t *testing.T) {
	defer func(actual int) { pageSize = actual }(pageSize)
	pageSize = 4096
	l, err := Plan(typical, Budget{})
	const want = 4096 + 63*(21*4096) + 32*(64<<10) // 256 + 256*64 + 4*16512 bytes make 21 pages
	if err != nil || l.Needs != typical || l.Size != want || l.Size >= 8<<20 {
		t.Errorf("got %+v, %v; want %d bytes", l, err, want)
	}
}

func TestTooSmallNamesTheMinimum(t *testing.T) {
	least := typical
	least.QueueDepth, least.RingMessages, least.Fragments = 8, 2, 2
	minimum := least.layout().Size
	for parameter, budget := range map[string]Budget{"mpool_sm_size": {Size: minimum - 1}, "mpool_sm_max_size": {Size: 1 << 30, Max: 1}} {
		_, err := Plan(typical, budget)
		if err == nil || !strings.Contains(err.Error(), fmt.Sprint("minimum is ", minimum)) || !strings.Contains(err.Error(), "raise "+parameter) {
			t.Errorf("%+v: %v", budget, err)
		}
	}
	if l, err := Plan(typical, Budget{Max: minimum}); err != nil || l.Size != minimum {
		t.Errorf("at the minimum: %+v, %v", l, err)
	}
}

func TestImpossibleNeedsAreRefused(t *testing.T) {
	for _, change := range []func(*Needs){
		func(n *Needs) { n.Peers = -1 },
		func(n *Needs) { n.QueueDepth = 100 },
		func(n *Needs) { n.FragmentSize = 0 },
		func(n *Needs) { n.Fragments = 1 },
		func(n *Needs) { n.Peers, n.EagerLimit, n.RingMessages = 1<<30, 1<<30, 1<<30 },
	} {
		needs := typical
		change(&needs)
		if l, err := Plan(needs, Budget{}); err == nil {
			t.Errorf("%+v gave %+v", needs, l)
		}
	}
}

func TestPlanKeepsItsPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string, lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, name) }
		needs := Needs{draw("peers", 0, 40000), draw("eager", 0, 1<<16), draw("ring body", 0, 1<<16), draw("fragment", 1, 1<<20), 8 << draw("depth", 0, 8), draw("messages", 2, 9), draw("fragments", 2, 99)}
		natural := needs.layout().Size
		budget := Budget{Size: natural * draw("size", 0, 16) / 8, Max: natural * draw("max", 0, 16) / 8}
		l, err := Plan(needs, budget)
		if err != nil {
			least := Needs{needs.Peers, needs.EagerLimit, needs.RingBody, needs.FragmentSize, 8, 2, 2}.layout().Size
			if (budget.Size == 0 || budget.Size >= least) && (budget.Max == 0 || budget.Max >= least) {
				t.Fatalf("%d bytes would do: %v", least, err)
			}
			return
		}
		sum := 0
		for _, term := range l.Terms() {
			sum += term.Count * max(term.Bytes, 0)
		}
		for promise, kept := range map[string]bool{
			"message sizes stay":    l.Peers == needs.Peers && l.EagerLimit == needs.EagerLimit && l.FragmentSize == needs.FragmentSize,
			"minimums hold":         l.Fragments >= 2 && l.RingMessages >= 2 && l.QueueDepth >= 8 && l.QueueDepth&(l.QueueDepth-1) == 0,
			"the budget holds":      (budget.Size == 0 || l.Size <= budget.Size) && (budget.Max == 0 || l.Size <= budget.Max),
			"an override is used":   budget.Size == 0 || budget.Max != 0 || l.Size > budget.Size-l.FragmentSize-pageSize,
			"a loose cap is silent": budget.Size != 0 || budget.Max != 0 && budget.Max < natural || l.Needs == needs,
			"the terms add up":      sum == l.Size,
			"the parts fit":         l.Header*8 >= 128*8+l.Peers+1 && l.Ring >= 256+64*l.QueueDepth+l.RingData && l.FragmentOffset(l.Fragments) <= l.Size,
			"parts start on pages":  l.RingOffset(1)%pageSize == 0 && l.FragmentOffset(0)%pageSize == 0,
		} {
			if !kept {
				t.Fatalf("not true that %s: %+v with %+v", promise, l, budget)
			}
		}
	})
}
