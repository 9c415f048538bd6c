package failures

import (
	"errors"
	"slices"
	"testing"
)

func TestSecondAddOnlyTurnsAHangUpIntoADeath(t *testing.T) {
	var l Log
	first, second := errors.New("first"), errors.New("second")
	l.Add(Failure{3, first, true})
	l.Add(Failure{1, first, true})
	before := l.All()
	if l.AnyDeath() || !l.Has(1) || l.Has(2) {
		t.Errorf("after two hang-ups: %v", before)
	}
	l.Add(Failure{3, second, false})
	l.Add(Failure{3, second, true})
	if want := []Failure{{3, first, false}, {1, first, true}}; !slices.Equal(l.All(), want) || !l.AnyDeath() || !before[0].HangUp {
		t.Errorf("got %v, want %v; and an earlier reader has %v", l.All(), want, before)
	}
}
