// Package examples holds whole programs that use gorun, one to a directory.
// Start with ring, then read heat.
package examples
