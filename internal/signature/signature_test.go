package signature

import "testing"

func TestMatch(t *testing.T) {
	const int32s, float64s = 4, 10
	packed, padded, other := OfStruct(int32s, 1), OfStruct(int32s, 2), OfStruct(float64s, 3)
	for name, c := range map[string]struct {
		a, b uint64
		want bool
	}{
		"basic types":                             {int32s, float64s, false},
		"bytes and a struct":                      {Untyped, packed, true},
		"a struct and its first field":            {packed, int32s, false},
		"structs that start alike":                {packed, padded, false},
		"a datatype and its packed struct":        {OfSequence(packed), packed, true},
		"a datatype and a padded struct":          {OfSequence(packed), padded, false},
		"a datatype and its first type":           {OfSequence(packed), int32s, true},
		"a datatype and another basic type":       {OfSequence(packed), float64s, false},
		"datatypes that start alike":              {OfSequence(packed), OfSequence(padded), true},
		"datatypes that start differently":        {OfSequence(packed), OfSequence(other), false},
		"a datatype that starts with plain bytes": {OfSequence(OfStruct(Untyped, 4)), float64s, true},
	} {
		if Match(c.a, c.b) != c.want || Match(c.b, c.a) != c.want {
			t.Errorf("%s: Match is not %v both ways", name, c.want)
		}
	}
}
