package binding

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"syscall"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
	"github.com/gorun-mpi/mpi/rma"
)

// A classError is an error with the class that C sees.
type classError struct {
	class int
	error
}

func errorf(class int, format string, args ...any) error {
	return classError{class, fmt.Errorf(format, args...)}
}

func errNull(name string) error { return errorf(abi.ERR_ARG, "the argument %s is NULL", name) }

// A codeError is an error that has its code already, as that of a callback does.
type codeError int

func (e codeError) Error() string { return codes.describe(int(e)) }

// asError returns the error of a callback's code.
func asError(code int) error {
	if code == abi.SUCCESS {
		return nil
	}
	return codeError(code)
}

// causes gives the classes of the errors from the layers below. The first that matches counts.
var causes = []struct {
	err   error
	class int
}{
	{mpi.ErrTruncated, abi.ERR_TRUNCATE}, {mpi.ErrTypeMismatch, abi.ERR_TYPE}, {mpi.ErrMismatch, abi.ERR_NOT_SAME},
	{mpi.ErrPeerFailed, abi.ERR_PROC_ABORTED}, {mpi.ErrBufferFull, abi.ERR_BUFFER}, {mpi.ErrInvalidRequest, abi.ERR_REQUEST},
	{rma.ErrOutOfRange, abi.ERR_RMA_RANGE}, {typemap.ErrTooLarge, abi.ERR_COUNT}, {typemap.ErrOverflow, abi.ERR_CONVERSION},
	{fs.ErrNotExist, abi.ERR_NO_SUCH_FILE}, {fs.ErrExist, abi.ERR_FILE_EXISTS}, {fs.ErrPermission, abi.ERR_ACCESS},
	{syscall.ENOSPC, abi.ERR_NO_SPACE}, {syscall.EDQUOT, abi.ERR_QUOTA}, {syscall.EROFS, abi.ERR_READ_ONLY},
	{syscall.ENAMETOOLONG, abi.ERR_BAD_FILE}, {syscall.ENOTDIR, abi.ERR_BAD_FILE}, {syscall.EISDIR, abi.ERR_BAD_FILE},
	{syscall.ENOMEM, abi.ERR_NO_MEM}, {syscall.EIO, abi.ERR_IO}, {syscall.EFBIG, abi.ERR_IO},
	{mpi.ErrInvalidArgument, abi.ERR_ARG},
}

func classOf(err error) int {
	if e, ok := errors.AsType[classError](err); ok {
		return e.class
	}
	for _, cause := range causes {
		if errors.Is(err, cause.err) {
			return cause.class
		}
	}
	return abi.ERR_OTHER
}

// explain words an error from the layers below for a C program.
func explain(err error) string {
	if e, ok := errors.AsType[*pml.TruncationError](err); ok {
		return fmt.Sprintf("the message has %d bytes and the buffer holds %d; receive it into a longer one", e.Length, e.Room)
	}
	remedy := "use one type on both sides, or set the parameter " + params.CheckTypes.Name + " to 0"
	if e, ok := errors.AsType[*pml.TypeError](err); ok {
		sent, wanted := datatype.Describe(e.Sent), datatype.Describe(e.Wanted.Signature)
		if sent == wanted {
			return "the message's struct and the buffer's differ in their fields, or a Go struct has padding; " + remedy
		}
		return fmt.Sprintf("the message is of %s and the buffer of %s; %s", sent, wanted, remedy)
	}
	if errors.Is(err, mpi.ErrTypeMismatch) {
		return fmt.Sprintf("%v; %s", mpierr.Cause(err), remedy)
	}
	return strings.TrimPrefix(mpierr.Cause(err).Error(), mpi.ErrInvalidArgument.Error()+": ") // the class says that
}

// An error code of the library has its class in the low bits, and above them the number of its message. Only
// the latest messages are kept. The program's own classes and codes follow MPI_ERR_LASTCODE.
const (
	classBits    = 8
	keptMessages = 256
)

// codes has what MPI_Error_string and MPI_Error_class need.
var codes = codeTable{added: map[int]addedCode{}, lastUsed: abi.ERR_LASTCODE}

type codeTable struct {
	mu       sync.Mutex
	issued   int
	messages [keptMessages]struct {
		code int
		text string
	}
	added    map[int]addedCode
	lastUsed int32 // the attribute MPI_LASTUSEDCODE
}

// An addedCode is one of the program's. A class is its own code.
type addedCode struct {
	class int
	text  string
}

// codeOf returns the code for the error of a function.
func codeOf(function string, err error) int {
	if code, ok := errors.AsType[codeError](err); ok {
		return int(code)
	}
	class, detail := classOf(err), explain(err)
	if message, ok := errors.AsType[*messageError](err); ok {
		detail = message.envelope() + ": " + detail
	}
	text := fmt.Sprintf("%s: %s: %s", function, abi.ErrorTexts[class], detail)
	codes.mu.Lock()
	defer codes.mu.Unlock()
	codes.issued = codes.issued%(abi.ERR_LASTCODE>>classBits) + 1
	m := &codes.messages[codes.issued%keptMessages]
	m.code, m.text = codes.issued<<classBits|class, text
	return m.code
}

// lookUp returns a code's class and text, or false if it is no code.
func (t *codeTable) lookUp(code int) (addedCode, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if code == abi.SUCCESS {
		return addedCode{abi.SUCCESS, "no error"}, true
	}
	if code < 0 || code > abi.ERR_LASTCODE {
		added, ok := t.added[code]
		return added, ok
	}
	class := code % (1 << classBits)
	if m := t.messages[code>>classBits%keptMessages]; m.code == code {
		return addedCode{class, m.text}, true
	}
	if text, ok := abi.ErrorTexts[class]; ok {
		return addedCode{class, text}, true
	}
	return addedCode{class, fmt.Sprint("error class ", class)}, true
}

func (t *codeTable) describe(code int) string {
	if found, _ := t.lookUp(code); found.text != "" {
		return found.text
	}
	return fmt.Sprint("error code ", code)
}

func errNoCode(code int) error { return errorf(abi.ERR_ARG, "%d is no such error code", code) }

func errorClass(code int, class out) error {
	found, ok := codes.lookUp(code)
	if !ok {
		return errNoCode(code)
	}
	class.set(found.class)
	return nil
}

func errorString(code int, text outText, length out) error {
	found, ok := codes.lookUp(code)
	if !ok {
		return errNoCode(code)
	}
	length.set(text.set(found.text, abi.MAX_ERROR_STRING))
	return nil
}

func addErrorClass(class out) error { return addErrorCode(abi.UNDEFINED, class) }

func addErrorCode(class int, code out) error {
	codes.mu.Lock()
	defer codes.mu.Unlock()
	codes.lastUsed++
	if class == abi.UNDEFINED {
		class = int(codes.lastUsed)
	}
	codes.added[int(codes.lastUsed)] = addedCode{class: class}
	code.set(int(codes.lastUsed))
	return nil
}

func addErrorString(code int, text string) error {
	codes.mu.Lock()
	defer codes.mu.Unlock()
	added, ok := codes.added[code]
	if !ok {
		return errNoCode(code)
	}
	codes.added[code] = addedCode{added.class, text}
	return nil
}

func removeErrorString(code int) error { return addErrorString(code, "") }

func removeErrorCode(code int) error {
	codes.mu.Lock()
	defer codes.mu.Unlock()
	if added, ok := codes.added[code]; !ok {
		return errNoCode(code)
	} else if added.text != "" {
		return errorf(abi.ERR_OTHER, "%d still has a string; call MPI_Remove_error_string first", code)
	}
	for other, added := range codes.added {
		if added.class == code && other != code {
			return errorf(abi.ERR_OTHER, "the class still has the code %d; call MPI_Remove_error_code first", other)
		}
	}
	delete(codes.added, code)
	for codes.lastUsed > abi.ERR_LASTCODE && codes.added[int(codes.lastUsed)] == (addedCode{}) {
		codes.lastUsed--
	}
	return nil
}
