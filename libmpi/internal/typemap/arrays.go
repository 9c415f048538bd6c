package typemap

import "slices"

// A Cut chooses some of the Size indexes along one dimension of an array: blocks of Length indexes, Period
// apart, from Start on. The last block may be cut short by the end of the dimension.
type Cut struct{ Size, Start, Length, Period int }

// Array returns the type of the values that the cuts choose from a row-major array. Its bounds are those of
// the whole array.
func Array(cuts []Cut, of *Map) (m *Map, err error) {
	m = of
	for _, c := range slices.Backward(cuts) {
		if m, err = c.apply(m); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (c Cut) apply(of *Map) (*Map, error) {
	extent := of.Extent()
	if !Fits(c.Size, extent) {
		return nil, ErrTooLarge
	}
	var parts []Part
	if room := c.Size - c.Start; room > 0 && c.Length > 0 {
		block, err := New(Block(0, min(c.Length, room), of))
		if err != nil {
			return nil, err
		}
		period := min(c.Period, room)
		whole := max(room-c.Length+period, period) / period
		parts = []Part{{c.Start * extent, whole, period * extent, block}}
		if rest := room - whole*period; rest > 0 {
			parts = append(parts, Block((c.Size-rest)*extent, rest, of))
		}
	}
	m, err := New(parts...)
	if err == nil {
		m.LB, m.UB = 0, c.Size*extent
	}
	return m, err
}
