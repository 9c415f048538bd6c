package pml

import "os"

type history struct{}
type trial struct{}

var forced = os.Getenv("STRAT")

func (p *PML) choose(from *peer, r *request) strategy {
	if forced == "h" {
		return halved
	}
	return pipelined
}
func (p *PML) learn(from *peer, r *request) {}
