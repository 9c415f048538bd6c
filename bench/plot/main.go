// Plot draws the results of bench/compare as SVG files beside them:
//
//	go run -C bench/plot . "$PWD/comparison/results.json"
//
// It is a module of its own, so that gorun's users do not inherit its dependencies.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// results holds the parts of results.json that the plots need. Contenders, named for its stored
// key, lists the MPIs, with gorun first.
type results struct {
	Version    int
	Contenders []struct{ Name, Version string }
	Points     []point
}

// A point holds the times of one series at one message size.
type point struct {
	Series    string
	Size      int
	Micros    map[string][]float64 // format 1: by MPI, a time for each round
	Median    map[string]float64   // format 2: by MPI
	Placement string               // format 2: near, far or unsorted
}

// micros returns the median time of the named MPI in either format, or 0 if it has none at p.
func (p point) micros(name string) float64 {
	if times := slices.Sorted(slices.Values(p.Micros[name])); len(times) > 0 {
		return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	}
	return p.Median[name]
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: plot RESULTS.json")
	}
	if err := draw(os.Args[1]); err != nil {
		log.Fatalf("plot: %v", err)
	}
}

// minPoints is the fewest sizes for which a series is plotted.
const minPoints = 5

// draw reads the results at path, and writes a plot of each series into the same directory. The
// points for far cores get a plot of their own.
func draw(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var r results
	err = json.Unmarshal(data, &r) // fills in Version even if other fields do not fit
	if r.Version > 2 {
		return fmt.Errorf("%s has format %d, and this program knows only 1 and 2: use the one of the gorun that wrote it", path, r.Version)
	} else if err != nil || r.Version < 1 {
		return errors.Join(fmt.Errorf("%s is not from bench/compare: give its results.json", path), err)
	}
	curves := map[string][]point{}
	for _, p := range r.Points {
		name := p.Series
		if p.Placement == "far" {
			name += "/far"
		}
		curves[name] = append(curves[name], p)
	}
	for name, points := range curves {
		if len(points) >= minPoints {
			if err := r.drawSeries(name, points, filepath.Join(filepath.Dir(path), strings.ReplaceAll(name, "/", "-")+".svg")); err != nil {
				return err
			}
		}
	}
	return nil
}

// colors are the colors of the curves, in the order of the MPIs.
var colors = []color.RGBA{{213, 94, 0, 255}, {0, 114, 178, 255}, {0, 158, 115, 255}, {110, 110, 110, 255}, {204, 121, 167, 255}}

// drawSeries writes a log-log plot of time against message size to path, with a curve for each MPI.
// The first curve, gorun's, is thicker.
func (r results) drawSeries(name string, points []point, path string) error {
	p := plot.New()
	p.Title.Text = name + " (lower is better)"
	p.X.Label.Text, p.Y.Label.Text = "message size", "microseconds a message"
	if r.Version > 1 { // format 2 has curves of halo exchanges and collectives too
		p.Y.Label.Text = "microseconds"
	}
	p.X.Scale, p.Y.Scale = plot.LogScale{}, plot.LogScale{}
	p.Y.Tick.Marker = plot.LogTicks{Prec: -1}
	p.Legend.Top, p.Legend.Left = true, true
	var ticks plot.ConstantTicks
	for i := 0; i < len(points); i += 1 + len(points)/10 {
		ticks = append(ticks, plot.Tick{Value: float64(points[i].Size), Label: formatSize(points[i].Size)})
	}
	p.X.Tick.Marker = ticks
	p.Add(plotter.NewGrid())
	for i, c := range r.Contenders {
		var xys plotter.XYs
		for _, at := range points {
			if micros := at.micros(c.Name); at.Size > 0 && micros > 0 {
				xys = append(xys, plotter.XY{X: float64(at.Size), Y: micros})
			}
		}
		line, err := plotter.NewLine(xys)
		if err != nil {
			return err
		}
		line.Color = colors[i%len(colors)]
		if i == 0 {
			line.Width = vg.Points(2.5)
		}
		p.Add(line)
		p.Legend.Add(c.Version, line)
	}
	return p.Save(18*vg.Centimeter, 11*vg.Centimeter, path)
}

func formatSize(bytes int) string {
	unit := 0
	for ; bytes >= 1024 && unit < 2; unit++ {
		bytes /= 1024
	}
	return fmt.Sprint(bytes, []string{" B", " KiB", " MiB"}[unit])
}
