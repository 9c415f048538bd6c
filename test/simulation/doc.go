// Package simulation runs whole jobs, from the API down to the PML, on a simulated
// network and a simulated clock. One rank runs at a time, in an order that the seed
// chooses, while ranks are cancelled, revoked and killed at random moments.
//
// job_test.go holds the scheduler, the fault injection and the ranks' program. That program runs
// the steps in steps_test.go, communicators_test.go and windows_test.go. coverage_test.go checks
// that the fixed seeds reach every branch of the protocols.
//
// The race detector cannot see that the simulated clock keeps the ranks apart, so a
// build with it leaves these tests out.
package simulation
