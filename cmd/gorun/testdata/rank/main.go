// Rank takes the steps that the argument at its rank lists, or else the last argument.
// It speaks PMI directly, so that a test decides exactly what gorun hears, and when.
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

// A listener passes on the deaths that it hears of.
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
		case "say":
			fmt.Println("here")
		case "mourn":
			fmt.Println(<-deaths)
		case "barrier":
			err = client.Barrier(ctx)
		case "lost":
			err = client.PeerFailed(ctx, n)
		case "without":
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
