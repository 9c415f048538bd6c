package pmi

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

// An eventLog keeps the first events, and drops the rest.
type eventLog chan string

func (l eventLog) add(event string) {
	select {
	case l <- event:
	default:
	}
}

func (l eventLog) Initialized(rank int)      { l.add(fmt.Sprint("initialized ", rank)) }
func (l eventLog) Finalized(rank int)        { l.add(fmt.Sprint("finalized ", rank)) }
func (l eventLog) PeerFailed(rank, peer int) { l.add(fmt.Sprint("saw ", rank, peer)) }
func (l eventLog) Aborted(rank, code int, reason string) {
	l.add(fmt.Sprintf("aborted %d %d %s", rank, code, reason))
}

// expect checks the events so far, without waiting for more.
func (l eventLog) expect(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for len(l) > 0 {
		got = append(got, <-l)
	}
	if g, w := strings.Join(got, "; "), strings.Join(want, "; "); g != w {
		t.Errorf("got events %.200q, want %.200q", g, w)
	}
}

func newTestServer(hostOfRank ...int) (*Server, eventLog) {
	events := make(eventLog, 16)
	s := NewServer(hostOfRank, hostOfRank, events)
	s.storeName = "job"
	return s, events
}

// serve returns the rank's end of a connection, and where Serve's result goes.
func serve(t *testing.T, s *Server, rank int) (net.Conn, <-chan error) {
	near, far := net.Pipe()
	result := make(chan error, 1)
	go func() { result <- s.Serve(rank, far) }()
	t.Cleanup(func() { _ = near.Close() })
	return near, result
}

// play sends the lines that start with > and expects those that start with <.
func play(t *testing.T, conn net.Conn, transcript string) {
	t.Helper()
	in := bufio.NewReader(conn)
	for line := range strings.Lines(strings.TrimSpace(transcript) + "\n") {
		direction, text, _ := strings.Cut(strings.TrimLeft(line, "\t"), " ")
		if direction == ">" {
			_, err := io.WriteString(conn, text)
			must(t, err)
		} else if got, err := in.ReadString('\n'); got != text {
			t.Fatalf("got %q, %v, want %q", got, err, text)
		}
	}
}

func TestStandardClient(t *testing.T) {
	s, events := newTestServer(0, 0, 1)
	conn, result := serve(t, s, 2)
	play(t, conn, `
		> cmd=init pmi_version=2 pmi_subversion=0
		< cmd=response_to_init rc=-1 msg=gorun+speaks+PMI+version+1+only pmi_version=1 pmi_subversion=1
		> cmd=init pmi_version=1 pmi_subversion=1
		< cmd=response_to_init rc=0 gorun=1 pmi_version=1 pmi_subversion=1
		> cmd=get_maxes
		< cmd=maxes rc=0 kvsname_max=256 keylen_max=64 vallen_max=1024
		> cmd=get_appnum
		< cmd=appnum rc=0 appnum=1
		> cmd=get_universe_size
		< cmd=universe_size rc=0 size=3
		> cmd=get_my_kvsname
		< cmd=my_kvsname rc=0 kvsname=job
		> cmd=get kvsname=job key=PMI_process_mapping
		< cmd=get_result rc=0 value=(vector,(0,1,2),(1,1,1))
		> cmd=get kvsname=job key=k
		< cmd=get_result rc=-1 msg=no+such+key
		> cmd=put kvsname=job key=k value=`+strings.Repeat("v", 1025)+`
		< cmd=put_result rc=-1 msg=a+key+takes+1+to+64+bytes+and+a+value+up+to+1024
		> cmd=lookup_name service=s
		< cmd=lookup_result rc=-1 msg=unsupported info=unsupported
		> mcmd=spawn
		> totspawns=1
		> spawnssofar=1
		> endcmd
		< cmd=spawn_result rc=-1 msg=unsupported
		> cmd=abort exitcode=5
		> cmd=finalize
		< cmd=finalize_ack rc=0`)
	events.expect(t, "initialized 2", "aborted 2 5 ", "finalized 2")
	must(t, conn.Close())
	must(t, <-result)
}

func TestBarrierNamesTheFirstRankLost(t *testing.T) {
	s, _ := newTestServer(0, 0, 0)
	s.RankLost(2)
	second, served := serve(t, s, 1)
	must(t, second.Close())
	must(t, <-served)
	conn, _ := serve(t, s, 0)
	play(t, conn, `
		> cmd=barrier_in
		< cmd=barrier_out rc=-1 msg=rank+2+has+ended%2C+and+the+others+cannot+go+on+without+it`)
}

func TestExtensionIgnoresWhatItDoesNotKnow(t *testing.T) {
	s, events := newTestServer(0, 0)
	conn, _ := serve(t, s, 0)
	play(t, conn, `
		> cmd=gorun op=invented later=1
		< cmd=gorun_ack rc=0
		> cmd=gorun op=peer_failed peer=2
		< cmd=gorun_ack rc=0
		> cmd=gorun op=peer_failed peer=1 later=1
		< cmd=gorun_ack rc=0`)
	events.expect(t, "saw 0 1")
}

func TestBrokenProtocolEndsServe(t *testing.T) {
	for transcript, want := range map[string]string{
		"> hello":                            `rank 1's PMI connection: "hello" is not a PMI-1 message`,
		"> cmd=dance":                        `unknown command "dance"`,
		"> cmd=barrier_in\n> cmd=barrier_in": "same barrier twice",
	} {
		s, _ := newTestServer(0, 0)
		conn, result := serve(t, s, 1)
		play(t, conn, transcript)
		go func() { _, _ = io.Copy(io.Discard, conn) }()
		wantError(t, <-result, want)
	}
}

func FuzzServer(f *testing.F) {
	f.Add("cmd=init pmi_version=1\ncmd=put key=a value=b\ncmd=barrier_in\ncmd=get key=a\ncmd=finalize\n")
	f.Add("cmd=gorun op=hello\ncmd=gorun op=peer_failed peer=0\ncmd=gorun op=abort exitcode=1 reason=%41\n")
	f.Fuzz(func(t *testing.T, requests string) {
		s, _ := newTestServer(0)
		var answers strings.Builder
		_ = s.Serve(0, struct {
			io.Reader
			io.Writer
		}{strings.NewReader(requests), &answers})
		for line := range strings.Lines(answers.String()) {
			if _, err := parseMessage(line); err != nil {
				t.Error(err)
			}
		}
	})
}
