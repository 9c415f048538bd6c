// Rank is a scripted rank. Its arguments are lists of steps, such as "init barrier exit=7": rank 0
// runs the first list, rank 1 the second, and any further ranks run the last. It speaks PMI
// directly, so that a test decides exactly what gorun is told, and when.
package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// A listener turns each death that gorun announces into a line for the step "await-death" to print.
type listener chan string

func (listener) Answer(string) []byte { return nil }

func (l listener) PeerDied(rank int, reason string) {
	l <- fmt.Sprint("lost ", rank, ", killed: ", strings.Contains(reason, "SIGKILL"))
}

func main() {
	ctx := context.Background()
	rank, _ := strconv.Atoi(os.Getenv("PMI_RANK"))
	fd, _ := strconv.Atoi(os.Getenv("PMI_FD"))
	socket := os.NewFile(uintptr(fd), "pmi")
	var client *pmi.Client
	deaths := make(listener)
	for _, step := range strings.Fields(os.Args[min(rank+1, len(os.Args)-1)]) {
		verb, arg, _ := strings.Cut(step, "=")
		n, _ := strconv.Atoi(arg)
		var err error
		switch verb {
		case "init":
			client, err = pmi.Connect(ctx, socket, "gorun")
		case "ready":
			_, err = client.Ready(ctx, deaths)
		case "print":
			fmt.Println("here")
		case "await-death":
			fmt.Println(<-deaths)
		case "barrier":
			err = client.Barrier(ctx)
		case "lost":
			err = client.PeerFailed(ctx, n)
		case "left-out":
			err = client.PeerLeftOut(ctx, n)
		case "abort":
			err = client.Abort(ctx, n, fmt.Sprint("reason ", rank))
		case "finalize":
			err = client.Finalize(ctx)
		case "junk":
			_, err = socket.WriteString("GET / HTTP/1.1\n")
		case "sleep":
			time.Sleep(time.Duration(n) * time.Millisecond)
		case "hang":
			time.Sleep(time.Minute)
		case "die":
			err = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		case "exit":
			os.Exit(n)
		default:
			panic(step)
		}
		if err != nil {
			os.Exit(99)
		}
	}
}
