//go:build !linux

package main

// timeCacheLine returns 0 where threads cannot choose their cores, which leaves all turns unsorted.
func timeCacheLine() float64 { return 0 }
