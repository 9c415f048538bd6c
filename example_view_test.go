package mpi_test

import (
	"context"
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
	"github.com/gorun-mpi/mpi/layout"
)

func ExampleIndexed() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		cells := []int{10, 11, 12, 13, 14, 15}
		if c.Rank() == 0 {
			return mpi.Indexed(cells, []int{5, 0, 3}).Send(ctx, c, 1, 0)
		}
		_, err := mpi.Blocks(cells, []int{0, 4}, []int{1, 2}).Recv(ctx, c, 0, 0)
		fmt.Println(cells)
		return err
	})
	// Output: [15 11 12 13 10 13]
}

func ExampleField() {
	type particle struct {
		Name  string
		Force float64
	}
	exampletest.Run(3, func(ctx context.Context, c *mpi.Comm) error {
		particles := []particle{{"a", 1}, {"b", 2}, {"c", 3}}
		forces := mpi.Field(particles, func(p *particle) *float64 { return &p.Force })
		shared := forces.Select(layout.Indexed([]int{0, 2})) // a view of a view
		err := mpi.AllreduceView(ctx, c, shared, shared, mpi.Sum[float64])
		if c.Rank() == 0 {
			fmt.Println(particles)
		}
		return err
	})
	// Output: [{a 3} {b 2} {c 9}]
}

// Each of two ranks has two rows of a matrix, and gets two rows of its transpose.
func ExampleAlltoallw() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		rows, transposed := make([]int, 8), make([]int, 8)
		for i := range rows {
			rows[i] = 8*c.Rank() + i
		}
		var send, recv []mpi.View
		for rank := range c.Size() {
			send = append(send, mpi.Strided(rows[2*rank:], 2, 2, 4))
			byColumns := layout.Strided(2, 1, 4).Repeat(2, 1)
			recv = append(recv, mpi.ViewOf(transposed[2*rank:]).Select(byColumns))
		}
		err := mpi.Alltoallw(ctx, c, send, recv)
		fmt.Println("rank", c.Rank(), "has", transposed[:4], transposed[4:])
		return err
	})
	// Unordered output:
	// rank 0 has [0 4 8 12] [1 5 9 13]
	// rank 1 has [2 6 10 14] [3 7 11 15]
}
