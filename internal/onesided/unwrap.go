package onesided

// A window of package rma embeds Parts under an unexported name, as a communicator does a rank.Handle.
// So the C interface can reach what is behind the window, and programs cannot.

// Parts are what a window is made of.
type Parts struct {
	own     *Segment
	handles []*Handle
}

// NewParts returns the parts of a window: this rank's segment, and the handle to each rank's.
func NewParts(own *Segment, handles []*Handle) Parts { return Parts{own, handles} }

func (p *Parts) contents() *Parts { return p }

// Unwrap returns what the parts of a window were made from.
func Unwrap(window interface{ contents() *Parts }) (own *Segment, handles []*Handle) {
	return window.contents().own, window.contents().handles
}
