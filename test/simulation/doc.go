// Package simulation runs whole jobs, from the API down to the PML, on a simulated
// network and a simulated clock. One rank runs at a time, in an order that the seed
// chooses, while ranks are cancelled, revoked and killed at random moments.
//
// The race detector cannot see that the simulated clock keeps the ranks apart, so a
// build with it leaves these tests out.
package simulation
