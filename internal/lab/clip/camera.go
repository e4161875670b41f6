package clip

import (
	"image"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scene"
)

// view is where the camera is. The stage is the part of the picture that shows the world.
type view struct {
	centre geom.Vec2
	scale  float64 // pixels for each block
}

func (v view) pixel(stage image.Rectangle, at geom.Vec2) geom.Vec2 {
	return middle(stage).Add(at.Sub(v.centre).Scale(v.scale))
}

func (v view) area(stage image.Rectangle) scene.Area {
	half := xy(float64(stage.Dx()), float64(stage.Dy())).Scale(0.5 / v.scale)
	return scene.Area{Min: v.centre.Sub(half), Max: v.centre.Add(half)}
}

func middle(r image.Rectangle) geom.Vec2 {
	return xy(float64(r.Min.X+r.Max.X), float64(r.Min.Y+r.Max.Y)).Scale(0.5)
}

func union(a, b scene.Area) scene.Area {
	return scene.Area{Min: xy(min(a.Min.X, b.Min.X), min(a.Min.Z, b.Min.Z)), Max: xy(max(a.Max.X, b.Max.X), max(a.Max.Z, b.Max.Z))}
}

// fit returns the nearest view that shows a box, with room around it for the names.
func (c *Clip) fit(stage image.Rectangle, box scene.Area) view {
	size, across, down := box.Max.Sub(box.Min), float64(stage.Dx()), float64(stage.Dy())
	scale := min(0.8*across/size.X, 0.78*down/size.Z, down/c.closest)
	return view{box.Min.Add(size.Scale(0.5)).Sub(xy(0, 0.03*down/scale)), scale}
}

// shot is some frames for which the camera stands still. That is easy on the eye, and leaves little to store.
type shot struct {
	first int
	box   scene.Area
}

const (
	leastShot = 3 * FrameRate / 2
	glide     = 6 // frames
	early     = 8 // frames by which the camera is ahead of what it goes to see
)

// shots divides the clip. A shot takes in frames for as long as it shows them not much smaller than each could be.
func (c *Clip) shots(stage image.Rectangle) (list []shot) {
	for first := 0; first < len(c.frames); {
		box, next := c.frames[first].box, first+1
		for ; next < len(c.frames); next++ {
			f := &c.frames[next]
			both := union(box, f.box)
			wide, before := c.fit(stage, both).scale, c.fit(stage, box).scale
			// It may close in only if it can stay so for a while.
			coming := f.box
			for _, later := range c.frames[next:min(next+2*leastShot, len(c.frames))] {
				if c.fit(stage, union(coming, later.box)).scale < wide/3 {
					break // that is another place
				}
				coming = union(coming, later.box)
			}
			young, ending := next-first < leastShot, len(c.frames)-next < leastShot
			slack := 1.45
			if young || ending {
				slack = 2.5
			}
			outgrown := wide*slack < c.fit(stage, c.frames[first+(next-first)/3].box).scale && wide < before
			if outgrown || !young && !ending && wide*slack < c.fit(stage, coming).scale {
				break
			}
			box = both
		}
		list, first = append(list, shot{first, box}), next
	}
	return list
}

// aim returns the view of each frame. The camera glides to a shot nearby, and cuts to one far away.
func (c *Clip) aim(stage image.Rectangle) []view {
	views, shots := make([]view, len(c.frames)), c.shots(stage)
	follows := c.follow != "" || c.chapters != nil
	for n, s := range shots {
		to, first, steps := c.fit(stage, s.box), s.first, 0
		if n > 0 {
			before, from := shots[n-1], views[s.first-1]
			if c.fit(stage, union(before.box, s.box)).scale > min(from.scale, to.scale)/2 {
				steps = glide
			}
			// It widens before the need, and closes in after it.
			if to.scale <= from.scale && steps > 0 {
				first = max(first-glide, before.first+1)
			} else if steps == 0 && !follows && c.frames[first].heat > 2*c.frames[first-1].heat {
				first = max(first-early, before.first)
			}
		}
		way := between(views[max(first-1, 0)], to, min(steps, len(views)-first))
		// It cuts rather than lose sight of the one whom it follows.
		for i, v := range way {
			if a := v.area(stage); follows && union(a, c.frames[first+i].box) != a {
				first, way = s.first, nil
				break
			}
		}
		for i := first; i < len(views); i++ {
			views[i] = to
		}
		copy(views[first:], way)
	}
	return views
}

// between returns the views of a glide, which begins and ends gently.
func between(from, to view, steps int) (way []view) {
	for i := range steps {
		t := float64(i+1) / float64(steps+1)
		t = t * t * (3 - float64(2*t))
		way = append(way, view{from.centre.Add(to.centre.Sub(from.centre).Scale(t)), 1 / geom.Lerp(1/from.scale, 1/to.scale, t)})
	}
	return way
}
