package role

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/world"
)

// Options says how to compile.
type Options struct {
	Describe bool // also tell where each value came from
	// Observer is told what each parameter, entry of Modify and expression comes to, whether or not the role compiles.
	Observer func(written diag.Span, effective Setting)
}

// Compile makes a role from a linked file. If that has an error, which is then
// in the library's log, it returns nil.
func Compile(files *source.Library, file *source.File, options Options) *Role {
	c := newCompiler(files, options)
	if !c.compile(file) {
		return nil
	}
	role := &Role{[]*world.Species{c.species}, c.traits.companions, c.traits.randomCompanions, c.description, c.kin}
	if !c.bakedDraw {
		return role
	}
	role.Species = nil
	for version := range Versions {
		c = newCompiler(files, Options{})
		c.dice, c.perNPC = &evenDice{version: version}, false
		if !c.compile(file) {
			return nil
		}
		c.species.Approximations = append(c.species.Approximations,
			fmt.Sprintf("a random Compute decides a fixed attribute: each NPC gets one of %d outcomes", Versions))
		c.species.Variant = version
		role.Species = append(role.Species, c.species)
	}
	return role
}

// compiler expands one role.
type compiler struct {
	files       *source.Library
	log         *diag.Log
	species     *world.Species
	program     *Program
	traits      Traits
	shared      []any
	description *Description
	observer    func(diag.Span, Setting)
	outline     *outliner // nil unless one is asked for
	kin         Kin
	tracer      *Tracer // nil but for a twin
	graph       stateGraph
	noted       map[[2]string]bool
	failed      bool // the node being built, so far; in the end, the role
	holes       int  // how many parts were left out for an error

	dice      expr.Dice
	perNPC    bool // what is random is left to each NPC
	bakedDraw bool // something random could not be

	slips  int // unknown parameters
	nodes  int
	values int      // parameters and entries of lists
	frames []*Attrs // reused, by depth
	depth  int
	resets []pendingReset
	named  map[string][]resettable

	// What surrounds the node being built.
	scope      *scope
	place      schema.Place
	within     surroundings
	filterList *Attrs
	inSequence bool
}

// surroundings is what the instructions around a node tell about it.
type surroundings struct {
	guard []source.State // the NPC is in one of these; nil if not known
	cause *source.Node   // the nearest sensor that tests something else
	aim   Aim
	aims  bool // the instruction has an Aim
}

func newCompiler(files *source.Library, options Options) *compiler {
	c := &compiler{files: files, species: &world.Species{Sort: "role"}, program: newProgram(), graph: newStateGraph(),
		noted: map[[2]string]bool{}, named: map[string][]resettable{}, dice: loadedDice(0.5), perNPC: true}
	if files != nil {
		c.log = files.Assets().Log
	}
	if c.observer = options.Observer; options.Describe {
		c.description = &Description{Causes: map[Change]Cause{}}
	}
	return c
}

// abandon unwinds a compilation that has passed a limit.
type abandon struct{}

func (c *compiler) compile(file *source.File) (ok bool) {
	defer func() {
		if fault := recover(); fault != nil && fault != (abandon{}) {
			// A plug-in's Go code runs here, and must not take the loader down.
			c.log.Error(diag.BadValue, file.Root.Get("Type").Span, "%s could not be built: %v", file.ID, fault)
		}
	}()
	c.species.Name, c.failed = file.ID, file.Broken
	c.species.Kind, _ = c.files.Assets().Kind(file.ID)
	c.scope = c.open(file, file.Params, nil)
	c.observeParameters(c.scope)
	built := c.node(file.Body)
	if c.holes == 0 { // or the instruction to reset may be in one
		c.linkResets()
	}
	if built == nil || c.failed {
		return false
	}
	c.warnOfDraws()
	c.warnOfDeadEnds()
	c.program.finish()
	c.species.Minds = []world.Mind{c.program}
	c.species.Finish()
	c.describeStates()
	return !c.failed
}

// report adds to a diagnostic the references that led to it. An error fails the role.
func (c *compiler) report(d *diag.Diagnostic) {
	c.failed = c.failed || d.Severity == diag.Error
	for s := c.scope; s != nil && s.caller != nil; s = s.caller {
		switch at := s.via.ID.At; {
		case s.via.Local != nil:
			d.Note(at, "%s is used here", s.via.ID.Value.Str)
		case s.caller.file.Type == source.Variant:
			d.Note(at, "%s inherits from %s here", s.caller.file.ID, s.file.ID)
		default:
			d.Note(at, "%s uses %s here", s.caller.file.ID, s.file.ID)
		}
	}
}

// node builds a node in the current scope. It returns nil for one that is disabled or unusable.
func (c *compiler) node(n *source.Node) any {
	switch {
	case n == nil:
		c.place.Supplied = schema.Everything // so that no second error follows from the first
		c.failed = true
		c.holes++
		return nil
	case n.Params != nil:
		return nil // a local definition does nothing where it stands
	case c.outline != nil:
		return c.buildOutlined(n)
	}
	return c.build(n)
}

// giveUp ends the compilation of a role that has too many of something.
func (c *compiler) giveUp(limit int, of string) {
	root := c.scope
	for root.caller != nil {
		root = root.caller
	}
	source.ReportLimit(c.log, root.file, limit, of)
	panic(abandon{})
}

func (c *compiler) countValues(count int) {
	if c.values += count; c.values > source.MaxValues {
		c.giveUp(source.MaxValues, "values")
	}
}

func (c *compiler) build(n *source.Node) any {
	if c.nodes++; c.nodes > source.MaxNodes {
		c.giveUp(source.MaxNodes, "nodes")
	}
	if n.Ref != nil {
		return c.follow(n.Ref)
	}
	b := n.Builder
	c.place.Supplied |= b.Provides
	if c.depth == len(c.frames) {
		c.frames = append(c.frames, &Attrs{})
	}
	a := c.frames[c.depth]
	*a = Attrs{c: c, builder: b, node: n, values: a.values[:0], filters: a.filters[:0]}
	for i := range n.Fields {
		v := c.evaluate(&n.Fields[i].Term, c.scope)
		a.values, a.spoiled = append(a.values, v), a.spoiled || v.spoiled
		c.countValues(len(v.Items))
	}
	c.outlineValues(a)
	if b.Switch != nil {
		if enabled := a.valueOf(b.Switch); enabled.spoiled {
			return c.node(nil)
		} else if !a.bake(enabled).True() {
			return nil
		}
	}
	if a.lost("Instructions") || a.lost("Name") && b.Kind == schema.Instruction {
		c.holes++
	}
	// An error elsewhere must not keep an instruction whose sensor is disabled.
	failed := c.failed
	c.failed = n.Bad
	c.check(a)
	if b.Kind == schema.Filter || b.Kind == schema.Prioritiser {
		c.countFilter(n)
	}
	c.describeNode(a)
	c.depth++
	built := c.construct(a)
	if c.depth--; built != nil {
		c.program.noteBuilt(b.Name, c.depth)
	}
	c.failed = c.failed || failed
	return built
}

// check tests what could not be tested in the file alone.
func (c *compiler) check(a *Attrs) {
	n, sound := a.node, !a.node.Bad && !a.spoiled
	for i := range n.Fields {
		f, v := &n.Fields[i], &a.values[i]
		if f.Expr == nil || v.spoiled {
			continue
		}
		if p := f.Attr.Check(v.Value); p.Message != "" {
			d := c.log.Error(diag.BadValue, v.at, "%s", p.Message)
			d.Hint, sound = p.Hint, false
			c.report(c.trace(d.Note(f.At, "%s gets it here", n.Builder.Title()), f))
			continue
		}
		for _, name := range v.names(f.Attr) {
			if d := c.files.Assets().Need(f.Attr.Asset, name); d != nil {
				c.report(d.Note(f.At, "%s gets it here", n.Builder.Title()))
			}
		}
	}
	if !sound {
		return
	}
	values := func(spec *schema.Attr) *expr.Value {
		if i := a.fieldOf(spec); i >= 0 {
			return a.values[i].Value
		}
		return &spec.Default
	}
	n.Builder.Breaches(c.place, values, func(breach schema.Breach) {
		d := c.log.Error(breach.Code, n.Span, "%s", breach.Message)
		d.Hint = breach.Hint
		for _, spec := range breach.Attrs {
			if i := a.fieldOf(spec); i >= 0 {
				c.trace(d, &n.Fields[i])
			}
		}
		c.report(d)
	})
}

// trace notes where each parameter that a field reads was set.
func (c *compiler) trace(d *diag.Diagnostic, f *source.Field) *diag.Diagnostic {
	if f.Expr != nil {
		for _, i := range slices.Compact(slices.Sorted(slices.Values(f.Expr.Reads))) {
			d.Note(c.scope.origins[i].at, "%s is %s", c.scope.params.List[i].Name, c.scope.values[i].Format())
		}
	}
	return d
}
