package main

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
)

// pipes are the circles of the plate that are held at a fixed temperature. Lengths are in
// thousandths of the plate's side, and temperatures run from -1 to 1.
var pipes = []struct {
	x, y, radius int
	temperature  float64
}{
	{300, 290, 85, 1}, {720, 690, 70, 1}, {800, 200, 35, 0.8}, {190, 810, 35, 0.8},
	{590, 370, 55, -1}, {400, 640, 65, -1}, {860, 450, 25, -0.8}, {130, 540, 25, -0.8}, {580, 880, 25, -0.8},
}

// pipeAt returns the temperature of the pipe through a cell, if there is one.
func pipeAt(x, y, size int) (temperature float64, ok bool) {
	for _, p := range pipes {
		dx, dy, radius := 1000*x+500-p.x*size, 1000*y+500-p.y*size, p.radius*size
		if dx*dx+dy*dy <= radius*radius {
			return p.temperature, true
		}
	}
	return 0, false
}

// palette holds RGB colors, from that of the coldest temperature to that of the hottest.
var palette = [][3]float64{
	{225, 250, 255}, {80, 200, 240}, {30, 115, 205}, {30, 50, 130}, {16, 12, 40},
	{115, 25, 105}, {215, 60, 70}, {250, 155, 30}, {255, 248, 190},
}

// shade colors a temperature in bands, whose edges are isotherms.
func shade(temperature float64) color.RGBA {
	const bands = 16             // on each side of 0
	if math.IsNaN(temperature) { // a plate from a file may hold any number
		temperature = 0
	}
	temperature = min(max(temperature, -1), 1)
	position := (math.Round(temperature*bands)/bands + 1) / 2 * float64(len(palette)-1)
	i := min(int(position), len(palette)-2)
	mix := func(channel int) uint8 {
		from, to := palette[i][channel], palette[i+1][channel]
		return uint8(from + (to-from)*(position-float64(i)))
	}
	return color.RGBA{mix(0), mix(1), mix(2), 255}
}

func writePNG(path string, plate [][]float64) error {
	picture := image.NewRGBA(image.Rect(0, 0, len(plate), len(plate)))
	for y, row := range plate {
		for x, temperature := range row {
			picture.SetRGBA(x, y, shade(temperature))
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o666)
}

// checksum hashes every bit of every temperature, so that runs can be compared exactly.
func checksum(plate [][]float64) uint64 {
	hash := fnv.New64a()
	for _, row := range plate {
		_ = binary.Write(hash, binary.LittleEndian, row) // a hash takes any bytes
	}
	return hash.Sum64()
}
