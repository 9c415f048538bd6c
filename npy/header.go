package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// The format is NumPy's, as numpy.lib.format describes it:
//
//	| magic 6 | major version 1 | minor version 1 | length of the text 2 | text | the elements |
//
// From version 2 on the length has 4 bytes, and in version 3 the text is UTF-8. The text is a Python
// dictionary with three keys, padded with spaces and ended by a newline.

const (
	magic = "\x93NUMPY"

	maxAxes       = 64      // as in NumPy; it also keeps a header within version 1
	maxTextBytes  = 1 << 20 // far beyond the header of any array of numbers
	dataAlignment = 64
	// growthDigits is how long NumPy lets the first extent become without moving the elements.
	growthDigits = 21

	// structuredDescr stands for the list of fields that is the descr of an array of records.
	structuredDescr = "["
)

// A header describes the array in a file.
type header struct {
	descr        string // the element type
	fortranOrder bool
	shape        []int
}

// formatShape returns a shape as Python writes a tuple.
func formatShape(shape []int) string {
	if len(shape) == 1 {
		return fmt.Sprintf("(%d,)", shape[0])
	}
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", ", ") + ")"
}

// encode returns all that precedes the elements of an array in C order, byte for byte as numpy.save would
// write it.
func (h header) encode() []byte {
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': %s, }", h.descr, formatShape(h.shape))
	if len(h.shape) > 0 {
		text += strings.Repeat(" ", growthDigits-len(strconv.Itoa(h.shape[0])))
	}
	const prefixBytes = len(magic) + 4
	text += strings.Repeat(" ", dataAlignment-(prefixBytes+len(text)+1)%dataAlignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic+"\x01\x00"), uint16(len(text))), text...)
}

// readHeader reads a file's header, and returns the offset of its elements.
func readHeader(file io.ReaderAt) (h header, offset int, err error) {
	text, offset, err := readText(io.NewSectionReader(file, 0, math.MaxInt64))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("%w: it is cut short within its header", ErrFormat)
	}
	if err == nil {
		h, err = parseHeader(text)
	}
	return h, offset, err
}

// readText reads up to the end of a header's text, and returns the text and the offset of that end.
func readText(r io.Reader) (text string, end int, err error) {
	var start [len(magic) + 2]byte
	n, err := io.ReadFull(r, start[:])
	major, minor := start[len(magic)], start[len(magic)+1]
	switch {
	case !strings.HasPrefix(magic, string(start[:min(n, len(magic))])):
		return "", 0, fmt.Errorf("%w: it does not start as one; a .npz archive must be unzipped first", ErrFormat)
	case err != nil:
		return "", 0, err
	case major < 1 || major > 3 || minor != 0:
		return "", 0, fmt.Errorf("%w: its format has version %d.%d, and only 1.0, 2.0 and 3.0 are known", ErrFormat, major, minor)
	}
	var field [4]byte
	fieldBytes := 2 * min(int(major), 2)
	if _, err := io.ReadFull(r, field[:fieldBytes]); err != nil {
		return "", 0, err
	}
	length := binary.LittleEndian.Uint32(field[:])
	if length > maxTextBytes {
		return "", 0, fmt.Errorf("%w: its header has %d bytes, and the limit is %d", ErrFormat, length, maxTextBytes)
	}
	b := make([]byte, length)
	_, err = io.ReadFull(r, b)
	return string(b), len(start) + fieldBytes + len(b), err
}

// The entries of a header's dictionary, which may come in any order. Python 2 wrote an L after an extent.
var (
	descrEntry = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:['"]([^'"]*)['"]|(\[))`)
	orderEntry = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)\s*[,}]`)
	shapeEntry = regexp.MustCompile(`['"]shape['"]\s*:\s*\(\s*((?:\d+L?\s*,\s*)*(?:\d+L?\s*)?)\)`)
	digits     = regexp.MustCompile(`\d+`)
)

func parseHeader(text string) (h header, err error) {
	descr, order, shape := descrEntry.FindStringSubmatch(text), orderEntry.FindStringSubmatch(text), shapeEntry.FindStringSubmatch(text)
	if descr == nil || order == nil || shape == nil {
		return h, fmt.Errorf("%w: its header lacks the descr, fortran_order or shape: %.100q", ErrFormat, strings.TrimSpace(text))
	}
	h = header{descr: descr[1] + descr[2], fortranOrder: order[1] == "True", shape: []int{}}
	for _, number := range digits.FindAllString(shape[1], maxAxes+1) {
		extent, err := strconv.Atoi(number)
		if err != nil || len(h.shape) == maxAxes {
			return header{}, fmt.Errorf("%w: its shape, (%.100s), is larger than any array's", ErrFormat, shape[1])
		}
		h.shape = append(h.shape, extent)
	}
	return h, nil
}
