package tcp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"

	"github.com/gorun-mpi/mpi/internal/transport/mesh"
)

type connection struct {
	socket  socket
	address net.Addr // the peer's
}

// terms are what both sides of a connection must agree on.
type terms struct{ EagerLimit, FragmentSize, PeerTimeout int64 }

// setUp runs in the background on an authenticated connection.
func (t *transport) setUp(_ int, conn net.Conn, retry mesh.Retry) (connection, error) {
	ours := terms{int64(t.config.EagerLimit), int64(t.config.FragmentSize), int64(t.config.PeerTimeout)}
	var theirs terms
	if err := binary.Write(conn, wire, ours); err != nil {
		return connection{}, err
	}
	if err := binary.Read(conn, wire, &theirs); err != nil {
		return connection{}, err
	}
	if theirs != ours {
		return connection{}, errors.New("its btl_tcp_eager_limit, btl_tcp_max_send_size or btl_tcp_peer_timeout differs from this rank's; give all ranks the same")
	}
	return t.adopt(conn.(*net.TCPConn), retry)
}

func (t *transport) addExtra(peer int, conn net.Conn, retry mesh.Retry) {
	c, err := t.adopt(conn.(*net.TCPConn), retry)
	if err != nil { // the peer may be using the link already
		_ = conn.Close()
		err = fmt.Errorf("set up an extra link: %w", err)
	}
	t.report(peer, c, err)
}

func (t *transport) adopt(conn *net.TCPConn, retry mesh.Retry) (connection, error) {
	if err := conn.SetKeepAliveConfig(keepAlive(t.config.PeerTimeout)); err != nil {
		return connection{}, err
	}
	var s socket
	err := retry(func() (err error) {
		s, err = detach(conn)
		return err
	})
	if err == nil && withinHost(conn) {
		s.stopPacing()
	}
	return connection{s, conn.RemoteAddr()}, err
}

func withinHost(conn *net.TCPConn) bool {
	ours, theirs := conn.LocalAddr().(*net.TCPAddr), conn.RemoteAddr().(*net.TCPAddr)
	return theirs.IP.IsLoopback() || theirs.IP.Equal(ours.IP)
}

// connEvent is a connection, or the lack of one, on its way from the mesh's goroutines to Poll.
type connEvent struct {
	peer int
	connection
	err error
}

func (t *transport) report(peer int, c connection, err error) {
	t.mailbox.Post(connEvent{peer, c, err}, t.wake)
}

func (t *transport) readMailbox() (events int) {
	all := t.mailbox.Take()
	for _, n := range all {
		switch e := t.endpoint(n.peer); {
		case n.err != nil:
			e.Drop(n.err)
		case e.cause != nil:
			n.socket.close()
		default:
			e.addLink(n.connection)
		}
	}
	return len(all)
}
